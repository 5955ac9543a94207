package kind

import "strings"

// Stage gives the stage of each kind, which is also the middle of its ids.
func Stage(kind string) string {
	words := strings.ReplaceAll(kind, "_", "-")
	if stem, ends := strings.CutSuffix(words, "y"); ends && !strings.HasSuffix(stem, "a") {
		return stem + "ies"
	}
	return words + "s"
}

// ID returns an id such as dc1/routing-zones/blue. A blueprint's own id is its name.
func ID(blueprint, kind, name string) string {
	if blueprint == "" { // it belongs to the server
		return Stage(kind) + "/" + name
	}
	return blueprint + "/" + Stage(kind) + "/" + name
}

// SplitID undoes ID. A blueprint's name may hold a slash, and so may a port's in the name of an assignment.
func SplitID(kind, id string) (blueprint, name string) {
	if kind == Pool || kind == PropertySet {
		return "", strings.TrimPrefix(id, ID("", kind, ""))
	}
	separator := "/" + Stage(kind) + "/"
	if i := strings.LastIndex(id, separator); i >= 0 && kind != Blueprint {
		return id[:i], id[i+len(separator):]
	}
	return id, id
}

// BlueprintPath is a blueprint's place in a model.
func BlueprintPath(name string) string { return "apstra.blueprints[" + name + "]" }
