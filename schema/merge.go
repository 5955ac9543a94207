package schema

// merger folds documents into one tree. Maps merge key by key, and list items with
// the same identity merge too. Other items are appended.
type merger struct {
	problems Problems
	repeated []repeatedValue
}

// repeatedValue is a key to which a file gave a value, though the model keeps another file's.
type repeatedValue struct {
	kept *node
	from *source
}

// merge moves the children of from into the node at the given place. Lists are only
// joined here; fold then merges their items in one pass, however many files there are.
func (m *merger) merge(at *place, from *node) {
	into := at.node
	switch {
	case into.invalid || from.invalid:
		into.invalid = true
	case into.shape == list && from.shape == list:
		into.children = append(into.children, from.children...)
	case into.shape == mapping && from.shape == mapping:
		for _, child := range from.children {
			if existing := into.get(child.key); existing != nil {
				m.merge(at.below(existing), child)
			} else if into.children = append(into.children, child); len(into.children) > MaxKeys {
				m.problems = append(m.problems, at.problem("more than %d keys in one map", MaxKeys))
				into.invalid = true
				return
			}
		}
	case into.shape == from.shape && into.text == from.text:
		into.secret, m.repeated = into.secret || from.secret, append(m.repeated, repeatedValue{into, from.source})
	case from.source.layer > into.source.layer:
		m.repeated = append(m.repeated, repeatedValue{into, into.source})
		*into = *from
	default:
		if at.parent.row != nil && at.parent.row.Values != nil {
			// Under a name that the user chose, such as a router's variable, only the driver knows what is secret.
			from.secret, into.secret = true, true
		}
		problem := at.problem("%s conflicts with %s at %s", literal(from, at.row).Quoted(), at.quoted(), into.pos())
		problem.Pos = from.pos()
		m.problems = append(m.problems, problem)
	}
}

// fold merges the items of every list that share an identity.
func (m *merger) fold(at *place, defaults *node) {
	n := at.node
	if n.invalid || at.row.Type == Any {
		return
	}
	if n.shape == mapping {
		for below := range at.places() {
			if below.node.shape != scalar {
				m.fold(below, defaults.get(below.node.key))
			}
		}
		return
	}
	if len(at.row.Identity) > 0 && len(n.children) > 1 {
		m.foldItems(at, defaults)
	}
	for item := range at.places() {
		if item.node.shape != scalar {
			m.fold(item, defaults)
		}
	}
}

func (m *merger) foldItems(at *place, defaults *node) {
	first := make(map[string]int, len(at.node.children))
	kept, items := at.node.children[:0], &spot{row: at.row.Items, defaults: defaults}
	for _, item := range at.node.children {
		identity, named := identify(Value{node: item, spot: items, origin: written}, at.row.Identity)
		if i, seen := first[identity]; seen && named {
			m.merge(&place{parent: at, node: kept[i], row: at.row.Items, index: i}, item)
			continue
		}
		if named {
			first[identity] = len(kept)
		}
		kept = append(kept, item)
	}
	at.node.children = kept
}

// identify counts defaults in, so that port 1 is port 1 of module 1 but not of module 2.
func identify(item Value, keys []string) (identity string, named bool) {
	text, item := make([]byte, 0, 128), item.own()
	for _, key := range keys {
		part := item.Get(key)
		named = named || part.Written() && !part.node.invalid
		text = append(append(text, part.Text()...), 0)
	}
	return string(text), named
}
