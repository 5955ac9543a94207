package aci_test

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/nacconverge/nacconverge/sandbox/apic"
)

// examines runs doctor, and demands a line with a verdict that starts with the given text.
func (f *fabric) examines(verdict, line string) {
	f.t.Helper()
	writes, result := f.apic.Writes(), f.Run("doctor")
	if !regexp.MustCompile(`(?m)^`+verdict+` +aci +`+regexp.QuoteMeta(line)).MatchString(result.Stdout) || (result.Code == 1) != (verdict == "fail") || f.apic.Writes() != writes {
		f.t.Fatalf("doctor exited %d, and should say %s for %q with no write:\n%s", result.Code, verdict, line, result.Output())
	}
}

// The simulator describes its own classes, so this holds the driver's catalogue against the simulator's.
func TestDoctorFindsTheCatalogueAndTheSimulatorInAgreement(t *testing.T) {
	t.Parallel()
	f := newFabric(t)
	f.Run("doctor", "--out", "report.json").Exits(0).Says("release: 6.1(4)", "classes are as converge takes them to be").Omits("fail ")
	if size := len(f.Read("report.json")); size > 50_000 {
		t.Errorf("the report has %d bytes", size)
	}
}

func TestDoctorReportsEachSwitchThatAReadCanDetect(t *testing.T) {
	t.Parallel()
	user := func(u apic.User) []apic.User {
		u.Name, u.Password = "ops", "ops-password"
		return []apic.User{u}
	}
	for name, c := range map[string]struct {
		options       apic.Options
		verdict, line string
	}{
		"an old Version":        {apic.Options{Version: "3.2(9h)"}, "fail", "release: 3.2(9) is older"},
		"a new Version":         {apic.Options{Version: "7.0(1a)"}, "not checkable", "release: 7.0(1) is newer"},
		"Tenants":               {apic.Options{Users: user(apic.User{Tenants: []string{"prod"}})}, "fail", "right to read: the login sees only some tenants"},
		"ReadOnly":              {apic.Options{Users: user(apic.User{ReadOnly: true})}, "fail", "right to write: the login can plan"},
		"Lacks":                 {apic.Options{Lacks: []string{"fvBD", "fvCtx"}}, "pass", "metadata: this release has " + allClassesBut(2)},
		"NoMetadata":            {apic.Options{NoMetadata: true}, "not checkable", "metadata"},
		"UnknownClassText":      {apic.Options{UnknownClassText: "no"}, "pass", "unknown classes: the refusal is in unknown words"},
		"and no metadata":       {apic.Options{UnknownClassText: "no", NoMetadata: true}, "fail", "unknown classes"},
		"TokenLifetime":         {apic.Options{TokenLifetime: 5 * time.Minute}, "pass", "token: it lasts 5m0s"},
		"MaxClasses":            {apic.Options{MaxClasses: 100}, "pass", "wide queries: APIC gives up"},
		"IgnoreOrder":           {apic.Options{IgnoreOrder: true}, "fail", "order of pages"},
		"MiscountVPCMembers":    {apic.Options{MiscountVPCMembers: true}, "pass", "count of vPC members: APIC counts members"},
		"NoReverseRelations":    {apic.Options{NoReverseRelations: true}, "fail", "reverse relations"},
		"NoDelegatesInSubtrees": {apic.Options{NoDelegatesInSubtrees: true}, "fail", "copies of faults"},
		"delegates in subtrees": {apic.Options{}, "pass", "copies of faults"},
		"FailExports":           {apic.Options{FailExports: true}, "fail", "snapshots: the last export job ended as failed"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			// None of these needs the descriptions of the classes, which take a request each.
			f := rewriting(t, c.options, func(r *http.Request, body []byte) []byte {
				if strings.HasPrefix(r.URL.Path, "/doc/") {
					return nil
				}
				return body
			})
			if c.options.Users != nil {
				f.Env["ACI_USERNAME"], f.Env["ACI_PASSWORD"] = "ops", "ops-password"
			}
			f.put(web+port1, "encap", "vlan-10")
			f.put(db+port1, "encap", "vlan-10")
			f.put("uni/fabric/configexp-nightly", "adminSt", "triggered")
			f.examines(c.verdict, c.line)
		})
	}
}

// rewriter is an APIC whose replies are edited.
type rewriter struct {
	*apic.Simulator
	edit func(r *http.Request, body []byte) []byte
}

func (s rewriter) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	recorded := httptest.NewRecorder()
	s.Simulator.ServeHTTP(recorded, r)
	w.WriteHeader(recorded.Code)
	_, _ = w.Write(s.edit(r, recorded.Body.Bytes()))
}

func rewriting(t *testing.T, options apic.Options, edit func(r *http.Request, body []byte) []byte) *fabric {
	t.Helper()
	f := newFabric(t, options)
	f.server = f.Serve(rewriter{f.apic, edit}, "ACI_URL")
	return f
}

func TestDoctorNamesEachClassFactThatTheAPICContradicts(t *testing.T) {
	t.Parallel()
	edits := map[string][2]string{
		"/doc/jsonmeta/fv/BD.json":            {`"always"`, `"never"`},
		"/doc/jsonmeta/fv/Ctx.json":           {`"ingress"`, `"egress"`},
		"/doc/jsonmeta/fv/Ap.json":            {`"ap-`, `"app-`},
		"/doc/jsonmeta/bgp/PeerP.json":        {`"secure":true`, `"secure":false`},
		"/doc/jsonmeta/fv/AEPg.json":          {`"prio":{`, `"prio":{"createOnly":true,`},
		"/doc/jsonmeta/infra/AccBndlGrp.json": {`"createOnly":true`, `"createOnly":false`},
	}
	f := rewriting(t, apic.Options{}, func(r *http.Request, body []byte) []byte {
		return bytes.Replace(body, []byte(edits[r.URL.Path][0]), []byte(edits[r.URL.Path][1]), 1)
	})
	f.examines("fail", `class facts: on this APIC, bgpPeerP.password is not write-only; fvAEPg.prio is create-only; fvAp has the RN app-{name}, not ap-{name}; `+
		`fvBD cannot be deleted; fvCtx.pcEnfDir has the default egress, not "ingress"; infraAccBndlGrp.lagT is not create-only`)
}
