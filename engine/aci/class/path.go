package class

import "strings"

// Path is what a binding points at: one port, or a channel on one or two switches.
type Path struct {
	Pod   string
	Nodes []string
	// FEX is set for a path behind one. Two are joined with a hyphen.
	FEX string
	// Name is the port's, or that of the channel's policy group.
	Name string
}

const podPrefix = "topology/pod-"

// ParsePath reads a path's DN, such as topology/pod-1/paths-101/pathep-[eth1/1].
func ParsePath(dn string) (Path, bool) {
	rest, inPod := strings.CutPrefix(dn, podPrefix)
	switches, rest, _ := strings.Cut(rest, "/pathep-[")
	name, rest, closed := strings.Cut(rest, "]")
	pod, switches, _ := strings.Cut(switches, "/")
	leaves, extenders, behindFEX := strings.Cut(switches, "/")
	nodes, onLeaves := idsIn(leaves, "paths-", "protpaths-")
	fex, onFEX := idsIn(extenders, "extpaths-", "extprotpaths-")
	if !inPod || !areIDs(pod) || !onLeaves || onFEX != behindFEX || name == "" || !closed || rest != "" {
		return Path{}, false
	}
	return Path{Pod: pod, Nodes: strings.Split(nodes, "-"), FEX: fex, Name: name}, true
}

// PathIn reads the path that some text holds, as a binding's RN does.
func PathIn(text string) (Path, bool) {
	text = text[max(strings.Index(text, podPrefix), 0):]
	return ParsePath(text[:strings.IndexByte(text, ']')+1])
}

// idsIn reads an RN that names one switch or a pair.
func idsIn(rn, single, pair string) (string, bool) {
	ids, found := strings.CutPrefix(rn, single)
	if !found {
		ids, found = strings.CutPrefix(rn, pair)
	}
	return ids, found && areIDs(ids)
}

func areIDs(text string) bool { return text != "" && strings.Trim(text, "0123456789-") == "" }
