package mapping

import (
	"cmp"
	"regexp"
	"sync"

	"github.com/nacconverge/nacconverge/schema/emit"
)

var pathForm = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^topology/pod-(\d+)/(?:paths-(\d+)|protpaths-(\d+)-(\d+))(?:/extpaths-(\d+)|/extprotpaths-(\d+)-(\d+))?` +
		`/pathep-\[(?:eth(\d+)/(\d+)(?:/(\d+))?|([^/]+))]$`)
})

// parsePortPath undoes portPath.String.
func parsePortPath(dn string) (portPath, bool) {
	part := pathForm().FindStringSubmatch(dn)
	if part == nil {
		return portPath{}, false
	}
	return portPath{
		pod: part[1], node: cmp.Or(part[2], part[3]), node2: part[4], fex: cmp.Or(part[5], part[6]), fex2: part[7],
		module: part[8], port: part[9], subPort: part[10], channel: part[11],
	}, true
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
