package class_test

import (
	"encoding/json"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/nacconverge/nacconverge/engine/aci/api"
	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/internal/recordings"
)

type recordedClass struct {
	RN        string
	Naming    []string
	Deletable bool
	Attrs     map[string]struct {
		Default            any
		Secure, CreateOnly bool
		Since              string
		Constants          map[string]string
	}
}

func ciscosMetadata(t *testing.T) (classes map[string]recordedClass) {
	t.Helper()
	text, err := os.ReadFile(recordings.Path(t, "captures", "apic", "classes.json"))
	if err == nil {
		err = json.Unmarshal(text, &classes)
	}
	if err != nil {
		t.Fatal(err)
	}
	return classes
}

func TestTheCatalogueAgreesWithCiscosMetadata(t *testing.T) {
	t.Parallel()
	catalogue, compared := class.NewCatalogue(), 0
	for name, recorded := range ciscosMetadata(t) {
		if catalogue[name] == nil {
			continue
		}
		meta := &api.ClassMetadata{RN: recorded.RN, Deletable: map[bool]string{true: "always", false: "never"}[recorded.Deletable], Properties: map[string]api.PropertyMetadata{}}
		for attribute, a := range recorded.Attrs {
			property := api.PropertyMetadata{Configurable: true, Naming: slices.Contains(recorded.Naming, attribute), CreateOnly: a.CreateOnly, Secure: a.Secure, Default: a.Default}
			for name, value := range a.Constants {
				property.Constants = append(property.Constants, api.Constant{Name: name, Value: value})
			}
			meta.Properties[attribute] = property
			if since := catalogue[name].Since[attribute]; since != 0 && since != class.ParseRelease(a.Since) {
				t.Errorf("%s.%s came with %s, not %s", name, attribute, a.Since, since)
			}
		}
		for _, disagreement := range catalogue.Disagreements(name, meta, func(string) bool { return true }) {
			t.Error(disagreement)
		}
		compared++
	}
	if compared < 100 {
		t.Errorf("compared only %d classes", compared)
	}
}

func TestEachChildThatAPICMakesHasItsSourceListed(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile("../../../docs/unconfirmed-aci.md")
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(page), "### Children that APIC makes")
	section, _, _ = strings.Cut(section, "\n#")
	var listed, marked []string
	for _, name := range regexp.MustCompile("`(\\w+)`").FindAllStringSubmatch(section, -1) {
		listed = append(listed, name[1])
	}
	for name, facts := range class.NewCatalogue() {
		if facts.Life == class.WithParent {
			marked = append(marked, name)
		}
	}
	slices.Sort(listed)
	if slices.Sort(marked); !slices.Equal(listed, marked) {
		t.Errorf("the page lists\n%v\nand the catalogue marks\n%v", listed, marked)
	}
}
