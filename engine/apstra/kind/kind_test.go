package kind_test

import (
	"encoding/json"
	"maps"
	"testing"

	"github.com/nacconverge/nacconverge/engine/apstra/api"
	"github.com/nacconverge/nacconverge/engine/apstra/kind"
	"github.com/nacconverge/nacconverge/schema"
	"github.com/nacconverge/nacconverge/schema/rule"
)

// Apstra's keys are placed by Go, so its dialect has no keyword of its own.
func TestRowsHaveNoUnknownKeyword(t *testing.T) {
	t.Parallel()
	if err := new(rule.Dialect[struct{}]).Check(schema.Root().Property("apstra")); err != nil {
		t.Error(err)
	}
}

func TestABodyReadsBackAsItsAttributesWithNoSession(t *testing.T) {
	t.Parallel()
	want := map[string]string{"import_policy": "all", "extra_imports": "permit 10.0.0.0/8 ge 16 le 24, deny 2001:db8::/32 le 48"}
	body, err := json.Marshal(kind.Named(kind.Policy).New(want, kind.Kept{}).Body(kind.Destination{Blueprint: "dc1", Name: "edge"}))
	if err != nil {
		t.Fatal(err)
	}
	var stored api.Policy
	if err := json.Unmarshal(body, &stored); err != nil {
		t.Fatal(err)
	}
	live := kind.NewContents("dc1", "id", &kind.Replies{Policies: []api.Policy{stored}}, nil).Live(nil, nil)
	got := live["dc1/routing-policies/edge"].Attributes
	got.DeleteFunc(func(attribute, _ string) bool { return want[attribute] == "" })
	if !maps.Equal(got.Map(), want) || stored.ExtraImports[0].GE != 16 {
		t.Errorf("%s reads back as %v, want %v", body, got.Map(), want)
	}
}
