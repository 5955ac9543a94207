package schema

import (
	"reflect"
	"strings"
	"testing"
)

func TestAPackedFileUnpacksToTheSameTree(t *testing.T) {
	texts := []string{
		"a: &x {b: [1, '2', \"3\"], c: ''}\nd: *x\ne: {<<: *x, f: []}\n---\n- b\n- {}\n",
		"a: \"tab\\there\"\r\nb: |\r\n  two\r\n  lines\r\n",
	}
	for _, text := range texts {
		from := &source{}
		documents, problems := parse(from, []byte(text), nil)
		if got := unpack(pack(documents, text, &strings.Builder{}), []byte(text), from); len(problems) > 0 || !reflect.DeepEqual(got, documents) {
			t.Errorf("this does not come back (%v):\n%s", problems, text)
		}
	}
}

func TestFreeFormValuesThatConflictAreReported(t *testing.T) {
	_, err := loadFiles(t, files{"a.yaml": "apic: {}\nexisting: {a: {b: 1}}", "b.yaml": "existing: {a: {b: 2}}"}, Options{})
	if err == nil || !strings.Contains(err.Error(), `b.yaml:1: existing.a.b: "2" conflicts with "1" at a.yaml:2`) {
		t.Errorf("got %v", err)
	}
}
