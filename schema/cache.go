package schema

// Cache keeps the work of parsing from one run to the next. Get returns what Put was given for the same content, or nil.
type Cache interface {
	Get(content []byte) []byte
	Put(content, packed []byte)
}

// cache is one for the process, as the rows are.
var cache Cache = noCache{}

// UseCache must come before anything is loaded.
func UseCache(c Cache) { cache = c }

type noCache struct{}

func (noCache) Get([]byte) []byte { return nil }
func (noCache) Put(_, _ []byte)   {}

// minCachedBytes leaves out the files that are parsed as quickly as they are looked up.
const minCachedBytes = 2048

// freshFile was parsed in this run, and is cached once it is known to have no secret.
type freshFile struct {
	source          *source
	content, packed []byte
	freeNames       bool
}

// parseCached is parse for a file of the model. Only the parsing is spared: every check runs on what it returns.
func parseCached(from *source, content []byte, env func(string) string) (documents []*node, fresh *freshFile, problems Problems) {
	if len(content) < minCachedBytes {
		documents, problems = parse(from, content, env)
		return documents, nil, problems
	}
	if packed := cache.Get(content); packed != nil {
		return unpack(packed, content, from), nil, nil
	}
	if documents, problems = parse(from, content, env); len(problems) == 0 && from.empty == nil {
		if packed := pack(documents, string(content), nil); packed != nil {
			fresh = &freshFile{source: from, content: content, packed: packed}
		}
	}
	return documents, fresh, problems
}

// KeepParsed caches the files that this run had to parse. Call it once the drivers have marked their secrets.
// A file with a secret is left out, since a guess could be tried against the digest that names its entry.
// Under a name that the user chose, only a controller may know of a secret, so such a file waits until all are compared.
func (m *Model) KeepParsed(compared bool) {
	if len(m.fresh) == 0 {
		return
	}
	withSecret := map[*source]bool{}
	for n := range m.root.secrets {
		withSecret[n.source] = true
	}
	for _, value := range m.repeated {
		withSecret[value.from] = withSecret[value.from] || value.kept.secret
	}
	var waiting []*freshFile
	for _, file := range m.fresh {
		switch {
		case withSecret[file.source]:
		case file.freeNames && !compared:
			waiting = append(waiting, file)
		default:
			cache.Put(file.content, file.packed)
		}
	}
	m.fresh = waiting
}
