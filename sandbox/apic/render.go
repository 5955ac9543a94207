package apic

import (
	"fmt"
	"slices"
	"strconv"
)

const emptyReply = `{"totalCount":"0","imdata":[]}`

// bytesPerObject is a guess that saves growing a reply's buffer.
const bytesPerObject = 512

// properties reports what a read shows of n, apart from its name and status. level is a value of
// rsp-prop-include.
func (s *Simulator) properties(n *node, level string, show func(name, value string)) {
	if level == "config-only" && oneOf(n.class.name, "firmwareFwGrp", "firmwareFwP", "maintMaintGrp", "maintMaintP", "pkiExportEncryptionKey") {
		level = "naming-only" // APIC loses the data of these classes
	}
	properties := n.class.layout().properties
	for i := range properties {
		if p := &properties[i]; !p.secure && s.has(n.class, p) && (p.naming || level != "naming-only") {
			show(p.name, n.values[i])
		}
	}
	if level != "all" {
		return
	}
	show("childAction", "")
	show("modTs", n.modified)
	if !n.class.readOnly {
		show("lcOwn", "local")
		show("uid", n.uid)
	}
	s.groupProperties(n, show)
	if n.class.target != "" {
		s.tree.relationProperties(n, show)
	}
}

func (t *tree) relationProperties(n *node, show func(name, value string)) {
	resolved := t.resolve(n)
	qualifier, targetClass, targetDN := "none", n.class.target, ""
	if resolved.fallback {
		qualifier = "default-target"
	}
	if resolved.target != nil {
		targetClass, targetDN = resolved.target.class.name, resolved.target.dn
	}
	show("state", resolved.state)
	show("stateQual", qualifier)
	show("tCl", targetClass)
	switch i := n.class.layout().targetName; {
	case i < 0:
		show("tType", "mo")
		return
	case resolved.target != nil:
		show("tRn", resolved.target.rn)
	default:
		show("tRn", targetRN(n, n.values[i]))
	}
	show("tDn", targetDN)
	show("tType", "name")
}

// visible returns one property as a read shows it.
func (s *Simulator) visible(n *node, property string) (found string) {
	switch property {
	case "dn":
		return n.dn
	case "rn":
		return n.rn
	}
	s.properties(n, "all", func(name, value string) {
		if name == property {
			found = value
		}
	})
	return found
}

// renderer writes a reply. It appends the JSON itself, since large reads spend their time here.
type renderer struct {
	*Simulator
	query   query
	out     []byte
	objects int

	// For rsp-subtree=modified: what the write did, and the children that lead to it.
	status  map[*node]string
	changed map[*node][]*node
}

func (r *renderer) list(total int, nodes []*node) {
	r.out = slices.Grow(r.out, min(len(nodes), r.options.MaxResults)*bytesPerObject)
	r.out = append(r.out, `{"totalCount":"`+strconv.Itoa(total)+`","imdata":[`...)
	for i, n := range nodes {
		if i > 0 {
			r.out = append(r.out, ',')
		}
		r.object(n, 0, false)
	}
	r.out = append(r.out, "]}"...)
}

func (r *renderer) object(n *node, depth int, belowMatch bool) {
	if r.objects++; r.objects > r.options.MaxResults {
		return
	}
	r.out = append(append(append(r.out, `{"`...), n.class.name...), `":{"attributes":{`...)
	switch {
	case depth == 0:
		r.attribute("dn", n.dn)
	case r.query.properties != "config-only":
		r.attribute("rn", n.rn)
	}
	r.properties(n, r.query.properties, r.attribute)
	if r.query.properties == "all" {
		r.attribute("status", r.status[n])
	}
	r.out = append(r.out, '}')
	if children := r.children(n, depth, belowMatch); len(children) > 0 {
		r.out = append(r.out, `,"children":[`...)
		for _, child := range children {
			r.object(child, depth+1, belowMatch || r.query.subtreeFilter[child.class])
			r.out = append(r.out, ',')
		}
		r.out[len(r.out)-1] = ']'
	}
	r.out = append(r.out, "}}"...)
}

func (r *renderer) children(n *node, depth int, belowMatch bool) []*node {
	if r.query.subtree == modified || r.query.subtree == "no" && r.query.include == nil {
		return r.changed[n]
	}
	return slices.DeleteFunc(r.query.childrenOf(n), func(child *node) bool {
		return !r.query.nests(child, depth+1, belowMatch)
	})
}

func (r *renderer) attribute(name, value string) {
	if r.out[len(r.out)-1] != '{' {
		r.out = append(r.out, ',')
	}
	r.out = append(append(append(r.out, '"'), name...), `":`...)
	r.out = appendString(r.out, value)
}

// appendString quotes text for JSON, and like APIC leaves &, < and > alone.
func appendString(out []byte, text string) []byte {
	out = append(out, '"')
	start := 0
	for i := range len(text) {
		if c := text[i]; c < ' ' || c == '"' || c == '\\' {
			out, start = append(out, text[start:i]...), i+1
			if c < ' ' {
				out = fmt.Appendf(out, `\u%04x`, c)
			} else {
				out = append(out, '\\', c)
			}
		}
	}
	return append(append(out, text[start:]...), '"')
}

// renderWrite is the reply to a write whose outermost object is top.
func (tx *transaction) renderWrite(top *node, q query) []byte {
	if q.subtree == "no" || top == nil || q.subtree == modified && len(tx.touched) == 0 {
		return []byte(emptyReply)
	}
	r := renderer{Simulator: tx.Simulator, query: q, status: tx.status, changed: map[*node][]*node{}}
	listed := map[*node]bool{top: true}
	for _, n := range tx.touched {
		for ; n.parent != nil && !listed[n]; n = n.parent {
			listed[n] = true
			r.changed[n.parent] = append(r.changed[n.parent], n)
		}
	}
	r.list(1, []*node{top})
	return r.out
}
