package kind

import (
	"cmp"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/schema"
)

// keyFormerName is the name that a zone or network has in Apstra while its id has another, which a write then gives it.
// An undo wants the former name back.
const keyFormerName = "former_name"

// NameOf returns the name to write for an object.
func NameOf(object *engine.Object, name string) string {
	if object == nil {
		return name
	}
	return cmp.Or(object.Attributes.Get(keyFormerName), name)
}

// Renames finds the objects that Apstra has under another name, and returns by node id the names that they go by in this run.
// A new zone or network is the same as one that has left the model if it has that one's VNI.
func (c *Contents) Renames(objects map[string]*engine.Object, removed []string, values map[string]schema.Value, kept map[string]Kept) map[string]string {
	leaving := map[[2]string]string{}
	for _, id := range removed {
		if r := c.Resources[id]; r != nil && (c.kinds[id] == Zone || c.kinds[id] == Network) {
			if attributes := AttributesOf(r); attributes[keyVNI] != "" && attributes[keyType] != typeVLAN {
				leaving[[2]string{c.kinds[id], attributes[keyVNI]}] = c.NodeIDs[id]
			}
		}
	}
	renames := map[string]string{}
	for id, object := range objects {
		nodeID := c.NodeIDs[id]
		switch former := cmp.Or(object.Attributes.Get(keyFormerName), kept[id].RenamedTo); {
		case former != "":
			nodeID = cmp.Or(nodeID, c.NodeIDs[ID(c.name, object.Kind, former)])
		case nodeID == "" && object.Attributes.Get(keyType) != typeVLAN && values[id].Exists():
			if nodeID = leaving[[2]string{object.Kind, object.Attributes.Get(keyVNI)}]; nodeID != "" {
				setAttribute(object, keyFormerName, "", values[id].Get("name"))
			}
		default:
			continue
		}
		if nodeID != "" {
			_, renames[nodeID] = SplitID(object.Kind, id)
		}
	}
	return renames
}
