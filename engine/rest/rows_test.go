package rest_test

import (
	"slices"
	"testing"

	"github.com/nacconverge/nacconverge/engine/rest"
)

func TestARowIsDecodedOnceUntilItChanges(t *testing.T) {
	type row struct{ Name string }
	var rows rest.Rows[row]
	decoded := 0
	read := func(reply string) (names []string, err error) {
		var list struct{ Data []*row }
		err = rows.Unmarshal([]byte(reply), &list, func(text []byte, r *row) error {
			decoded++
			return rest.Unmarshal(text, r)
		})
		if err != nil {
			return nil, err
		}
		for _, r := range list.Data {
			names = append(names, r.Name)
		}
		return names, nil
	}
	for _, step := range []struct {
		reply   string
		names   []string
		decoded int
	}{
		{`{"data":[{"name":"a"},{"name":"b"}]}`, []string{"a", "b"}, 2},
		{`{"data":[{"name":"b"},{"name":"a"}]}`, []string{"b", "a"}, 2},
		{`{"data":[{"name":"a"},{"name":"c"},null]}`, []string{"a", "c", ""}, 4},
	} {
		if names, err := read(step.reply); err != nil || !slices.Equal(names, step.names) || decoded != step.decoded {
			t.Errorf("%s gave %q and %v after %d rows were decoded, want %q after %d", step.reply, names, err, decoded, step.names, step.decoded)
		}
	}
	if _, err := read(`{"data":[{"name":"a"},{"name":"c"}`); err == nil {
		t.Error("a reply of known rows that was cut short gave no error")
	}
}
