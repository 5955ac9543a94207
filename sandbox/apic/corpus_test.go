package apic_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/nacconverge/nacconverge/sandbox/apic"
)

// planned is an object that the netascode Terraform module writes.
type planned struct {
	ID         string
	Kind       string
	Attributes attributes
	OnDestroy  attributes `json:"on_destroy"`
}

// secrets are the properties in the corpus that must not be read back.
const secrets = "authKey identityPrivateKeyContents identityPrivateKeyPassphrase identityPublicKeyContents key " +
	"monitoringPassword passphrase password preSharedKey privKey pwd regTokenId secureAuthKey userPasswd"

// respelled are the values in the corpus that APIC stores in another form.
var respelled = map[string]string{
	"l3extInstP.targetDscp=10":                          "AF11",
	"vzBrCP.targetDscp=26":                              "AF31",
	"eigrpIfPol.ctrl=nh-self,bfd,split-horizon,passive": "bfd,nh-self,passive,split-horizon",
	"eigrpIfPol.ctrl=split-horizon,passive":             "passive,split-horizon",
	"eigrpIfPol.ctrl=nh-self,bfd":                       "bfd,nh-self",
	"ndIfPol.ctrl=other-cfg,managed-cfg":                "managed-cfg,other-cfg",
}

func TestEveryCorpusObjectIsAcceptedAndReadBack(t *testing.T) {
	t.Parallel()
	files, err := filepath.Glob("../../tests/aci/testdata/corpus/*/expected.jsonl")
	if err != nil || len(files) == 0 {
		t.Fatalf("the corpus is missing: %v", err)
	}
	for _, file := range files {
		t.Run(filepath.Base(filepath.Dir(file)), func(t *testing.T) {
			t.Parallel()
			c, objects := start(t, apic.Options{}), readCorpus(t, file)
			for _, object := range objects {
				c.create(object, objects)
			}
			for _, object := range objects {
				c.readBack(object)
				if object.OnDestroy != nil {
					c.post(url.PathEscape(object.ID), mo(object.Kind, object.OnDestroy)).accepted()
				}
			}
		})
	}
}

func readCorpus(t *testing.T, file string) []planned {
	t.Helper()
	text, err := os.ReadFile(file)
	must(t, err)
	var objects []planned
	for line := range bytes.Lines(text) {
		var object planned
		must(t, json.Unmarshal(line, &object))
		objects = append(objects, object)
	}
	slices.SortFunc(objects, func(a, b planned) int { return strings.Compare(a.ID, b.ID) })
	return objects
}

// create posts one object as Terraform does: alone, except for the nodes of a vPC group.
func (c *client) create(object planned, all []planned) {
	if object.Kind == "fvUplinkOrderCont" && object.Attributes["active"] == "" {
		delete(object.Attributes, "active") // Terraform plans this, and APIC refuses it
	}
	var children []string
	for _, other := range all {
		if other.Kind == "fabricNodePEp" && object.Kind == "fabricExplicitGEp" && strings.HasPrefix(other.ID, object.ID+"/") {
			children = append(children, mo(other.Kind, other.Attributes))
		}
	}
	// Some cases build on a tenant that they do not manage.
	if tenant := strings.SplitN(object.ID, "/", 3); len(tenant) == 3 && strings.HasPrefix(tenant[1], "tn-") {
		_, err := c.Stock(apic.Object{DN: "uni/" + tenant[1]})
		must(c.t, err)
	}
	if r := c.post(url.PathEscape(object.ID), mo(object.Kind, object.Attributes, children...)); r.status != 200 {
		c.t.Errorf("%s was refused: %s", object.ID, r.first("text"))
	}
}

func (c *client) readBack(object planned) {
	r, want := c.get(url.PathEscape(object.ID)), attributes{"dn": object.ID}
	maps.Copy(want, object.Attributes)
	for name, value := range object.Attributes {
		if stored, ok := respelled[object.Kind+"."+name+"="+value]; ok {
			want[name] = stored
		}
		if slices.Contains(strings.Fields(secrets), name) && !strings.HasPrefix(object.Kind, "tag") {
			delete(want, name)
			if gjson.Get(r.body, "imdata.0.*.attributes."+name).Exists() {
				c.t.Errorf("%s of %s was read back", name, object.ID)
			}
		}
	}
	r.has(want)
}
