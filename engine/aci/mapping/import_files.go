package mapping

import (
	"slices"
	"strconv"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/schema"
	"github.com/nacconverge/nacconverge/schema/emit"
)

// fileKey is a tenant or section, and the other orchestrator whose objects the file holds, if any.
type fileKey struct{ stem, orchestrator string }

// files parts the document by tenant and section.
func (m *importer) files() map[string][]byte {
	parts, apic := map[fileKey]*emit.Value{}, schema.Root().Property("apic")
	part := func(key fileKey) *emit.Value {
		if parts[key] == nil {
			parts[key] = emit.Map()
		}
		return parts[key]
	}
	for key, value := range m.apic.Keys {
		switch key {
		case "objects":
			for _, item := range value.Items {
				part(fileKey{stemOf(m.sources[item].DN), keeperOf(m.sources[item])}).Append(key, item)
			}
		case "tenants":
			for _, tenant := range value.Items {
				for keeper, share := range m.shares(tenant, apic.Property(key).Items, apic.Property(key).Identity) {
					part(fileKey{stemOf(m.sources[tenant].DN), keeper}).Append(key, share)
				}
			}
		case "new_interface_configuration":
			part(fileKey{stem: "interface_policies"}).Set(key, value)
		default:
			for keeper, share := range m.shares(value, apic.Property(key), nil) {
				part(fileKey{key, keeper}).Set(key, share)
			}
		}
	}
	byName := map[string]*emit.Value{}
	for key, content := range parts {
		byName[strings.TrimSuffix(key.stem+"@"+key.orchestrator, "@")] = content
	}
	files, taken := map[string][]byte{}, map[string]bool{}
	for _, name := range sortedKeys(byName) {
		// Some systems have no colons in names, and do not tell Prod from prod.
		plain := strings.Map(func(r rune) rune {
			if r == ':' || r != '@' && notInNames(r) {
				return '_'
			}
			return r
		}, name)
		files[unique(strings.ReplaceAll(plain, "@", "."), taken)+".nac.yaml"] = emit.YAML(emit.Map().Set("apic", byName[name]))
	}
	return files
}

func unique(name string, taken map[string]bool) string {
	free := name
	for i := 2; taken[strings.ToLower(free)]; i++ {
		free = name + "_" + strconv.Itoa(i)
	}
	taken[strings.ToLower(free)] = true
	return free
}

func stemOf(dn string) string {
	if tenant := class.TenantOf(dn); tenant != "" {
		return "tenant_" + strings.TrimPrefix(tenant, "uni/tn-")
	}
	if stageOf("", dn) == StageAccess && !strings.HasPrefix(dn, "uni/vmmp-") {
		return "access_policies"
	}
	return "fabric_policies"
}

// keeperOf is the orchestrator of an object, or of the nearest one around it that has one.
func keeperOf(n *class.Node) string {
	for ; n != nil; n = n.Parent {
		if keeper := n.Orchestrator(); keeper != "" {
			return keeper
		}
	}
	return ""
}

// shares parts a map by who keeps its items. A share that is not the map's own repeats only its identity, so that the files merge.
func (m *importer) shares(value *emit.Value, row *schema.Row, identity []string) map[string]*emit.Value {
	if keeper := keeperOf(m.sources[value]); keeper != "" || value.Keys == nil {
		return map[string]*emit.Value{keeper: value}
	}
	shares := map[string]*emit.Value{}
	share := func(keeper string) *emit.Value {
		if shares[keeper] == nil {
			shares[keeper] = &emit.Value{Keys: map[string]*emit.Value{}, Matters: true}
			for _, key := range identity {
				if value.Keys[key] != nil {
					shares[keeper].Set(key, value.Keys[key])
				}
			}
		}
		return shares[keeper]
	}
	if identity != nil || len(value.Keys) == 0 {
		share("")
	}
	for key, below := range value.Keys {
		at := row.Property(key)
		if len(below.Items) == 0 || at.Items.Type != schema.Object {
			for keeper, part := range m.shares(below, at, nil) {
				share(keeper).Set(key, part)
			}
			continue
		}
		for _, item := range below.Items {
			for keeper, part := range m.shares(item, at.Items, at.Identity) {
				share(keeper).Append(key, part)
			}
		}
	}
	return shares
}

// nameSecrets gives each secret a variable that says where it stands.
func nameSecrets(document *emit.Value) (secrets []engine.ImportedSecret) {
	taken := map[string]bool{}
	var walk func(value *emit.Value, row *schema.Row, path string, words []string)
	walk = func(value *emit.Value, row *schema.Row, path string, words []string) {
		if value.Env != "" {
			value.Env = unique(variableName(append(words, path[strings.LastIndex(path, ".")+1:])), taken)
			secrets = append(secrets, engine.ImportedSecret{Variable: value.Env, Purpose: path})
		}
		for _, key := range sortedKeys(value.Keys) {
			if below := value.Keys[key]; below.Keys != nil || below.Items != nil || below.Env != "" {
				walk(below, row.Property(key), strings.TrimPrefix(path+"."+key, "."), words)
			}
		}
		for _, item := range value.Items {
			var names []string
			for _, key := range row.Identity {
				if name := item.Keys[key]; name != nil && name.Env == "" {
					names = append(names, name.Text)
				}
			}
			if names == nil {
				walk(item, row.Items, path, words)
			} else {
				walk(item, row.Items, path+"["+strings.Join(names, ",")+"]", outermostAndLast(words, strings.Join(names, "_")))
			}
		}
	}
	walk(document, schema.Root(), "", nil)
	return secrets
}

// outermostAndLast keeps a variable short: a peer's tenant, L3Out and address are enough to know it by.
func outermostAndLast(words []string, last string) []string {
	return append(slices.Clone(words[:min(len(words), 2)]), last)
}

func variableName(words []string) string {
	plain := strings.FieldsFunc(strings.Join(words, "_"), func(r rune) bool { return notInNames(r) || strings.ContainsRune("_.:-", r) })
	// The prefix is not ACI_, which the connection's own settings have.
	return strings.ToUpper("APIC_" + strings.Join(plain, "_"))
}
