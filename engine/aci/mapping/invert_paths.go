package mapping

import (
	"regexp"
	"strings"
	"sync"

	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/schema/emit"
)

var portOrChannel = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:eth(\d+)/(\d+)(?:/(\d+))?|([^/]+))$`) })

// parsePortPath undoes portPath.String.
func parsePortPath(dn string) (portPath, bool) {
	path, valid := class.ParsePath(dn)
	part := portOrChannel().FindStringSubmatch(path.Name)
	if !valid || part == nil {
		return portPath{}, false
	}
	p := portPath{pod: path.Pod, node: path.Nodes[0], node2: strings.Join(path.Nodes[1:], "-"), module: part[1], port: part[2], subPort: part[3], channel: part[4]}
	p.fex, p.fex2, _ = strings.Cut(path.FEX, "-")
	return p, true
}

// setPath writes the usual keys of a port or channel. It names the nodes and the pod, so that a tenant's file stands alone.
func (r *reader) setPath(dn string) (portPath, bool) {
	p, fits := parsePortPath(dn)
	r.setPod("pod_id", p.pod)
	for _, one := range []pair{
		{"node_id", p.node}, {"node2_id", p.node2}, {"fex_id", p.fex}, {"fex2_id", p.fex2},
		{"module", p.module}, {"port", p.port}, {"sub_port", p.subPort}, {"channel", p.channel},
	} {
		r.set(one.attribute, one.template)
	}
	return p, fits
}

func (r *reader) setPod(key, pod string) {
	if pod != "1" {
		r.set(key, pod)
	}
}

func parseNodePath(dn string) (pod, node string) {
	parts, _ := parse(nodePath("{pod}", "{node}"), dn)
	return parts["pod"], parts["node"]
}

func (r *reader) setNode(dn, nodeKey, podKey string) {
	pod, node := parseNodePath(dn)
	r.set(nodeKey, node)
	r.setPod(podKey, pod)
}

func readPortPath(r *reader) *emit.Value {
	if _, fits := r.setPath(r.object.Get("tDn")); !fits {
		return nil
	}
	return r.asRow()
}

// readWithPathIn is for a map whose port, if it has one, is in a child.
func readWithPathIn(kind string) func(r *reader) *emit.Value {
	return func(r *reader) *emit.Value {
		r.setPath(r.object.First(kind).Get("tDn"))
		return r.asRow()
	}
}

func readNodePath(nodeKey, podKey string) func(r *reader) *emit.Value {
	return func(r *reader) *emit.Value {
		r.setNode(r.object.Get("tDn"), nodeKey, podKey)
		return r.asRow()
	}
}
