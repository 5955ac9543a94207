package sdwan_test

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"

	"github.com/nacconverge/nacconverge/schema"
)

// docFieldPaths adds the path of each value in a body. A row that says which field it sets carries that name.
func docFieldPaths(node gjson.Result, path string, paths map[string]bool) {
	switch {
	case node.Get("vipType").Exists():
		docFieldPaths(node.Get("vipValue"), path, paths)
	case node.IsArray() && node.Get("0").IsObject():
		for _, row := range node.Array() {
			name := ""
			for _, label := range []string{"field", "type", "templateType"} {
				if value := row.Get(label); value.Type == gjson.String && name == "" {
					name = value.Str
				}
			}
			docFieldPaths(row, path+"["+name+"]", paths)
		}
	case node.IsObject() && len(node.Map()) > 0:
		for name, child := range node.Map() {
			if name != "priority-order" {
				docFieldPaths(child, path+"/"+name, paths)
			}
		}
	default:
		paths[path] = true
	}
}

func TestDocumentFieldNamesArePinned(t *testing.T) {
	t.Parallel()
	const file = "testdata/document_fields.txt"
	write := os.Getenv("CONVERGE_TEST_PIN") == "write"
	lists := sampleLists(schema.Root().Property("sdwan"), "", map[string]*schema.Row{})
	var sent strings.Builder
	for _, place := range slices.Sorted(maps.Keys(lists)) {
		_, set := sampleAll(t, place, lists[place])
		if write {
			docCheckTypes(t, set)
		}
		paths := map[string]bool{}
		for _, o := range set.Objects {
			docFieldPaths(gjson.ParseBytes(docBody(t, set, o.ID)), "", paths)
		}
		fmt.Fprintln(&sent, set.Objects[0].Kind)
		for _, path := range slices.Sorted(maps.Keys(paths)) {
			fmt.Fprintln(&sent, " ", strings.TrimPrefix(path, "/templateDefinition/"))
		}
	}
	if write && !t.Failed() {
		if err := os.WriteFile(file, []byte(sent.String()), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	pinned, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(strings.Split(string(pinned), "\n"), strings.Split(sent.String(), "\n")); diff != "" {
		t.Errorf("the rows send other fields than %s pins; see docs/mapping-sdwan.md (-pinned +sent):\n%s", file, diff)
	}
}

func TestDocumentComparesEveryFieldButBookkeeping(t *testing.T) {
	t.Parallel()
	set := docExpand(t, docAt("policy_objects.site_lists", "site_ids: [1]"))
	o := set.Objects[0]
	stored := `{"owner": "admin", "referenceCount": 2, "description": "by hand", "newSetting": "on", ` + string(docBody(t, set, o.ID)[1:])
	if got := docChanges(o, docLive(t, set, o, []byte(stored), docID)); !slices.Equal(got, []string{"newSetting: on -> "}) {
		t.Errorf("got the changes %q, want only newSetting", got)
	}
}
