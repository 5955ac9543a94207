package aci_test

import (
	"archive/tar"
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/nacconverge/nacconverge/internal/clitest"
)

const (
	savedAsJSON = `{"fvTenant": {"attributes": {"dn": "uni/tn-shop", "name": "shop", "descr": "R&D"}, "children": [
  {"fvCtx": {"attributes": {"name": "main"}}},
  {"fvBD": {"attributes": {"name": "web", "arpFlood": "yes"}, "children": [
    {"fvRsCtx": {"attributes": {"tnFvCtxName": "main"}}},
    {"fvSubnet": {"attributes": {"ip": "192.0.2.1/24"}}},
    {"newerThing": {"attributes": {"level": "3"}}}]}}]}}`
	savedAsXML = `<fvTenant dn="uni/tn-shop" name="shop" descr="R&amp;D"><fvCtx dn="" name="main"/>
  <fvBD name="web" arpFlood="yes"><fvRsCtx tnFvCtxName="main"/><fvSubnet ip="192.0.2.1/24"/><newerThing level="3"/></fvBD></fvTenant>`
)

// archive packs pairs of name and content. With a size, the last member claims that many bytes and has none.
func archive(t *testing.T, claimed int64, members ...string) string {
	t.Helper()
	var packed bytes.Buffer
	compressor := gzip.NewWriter(&packed)
	writer := tar.NewWriter(compressor)
	var err error
	for member := range slices.Chunk(members, 2) {
		err = errors.Join(err, writer.WriteHeader(&tar.Header{Name: member[0], Size: max(claimed, int64(len(member[1]))), Mode: 0o600}))
		_, failed := writer.Write([]byte(member[1]))
		err = errors.Join(err, failed)
	}
	if claimed == 0 {
		err = errors.Join(err, writer.Close())
	}
	if err = errors.Join(err, compressor.Close()); err != nil {
		t.Fatal(err)
	}
	return packed.String()
}

func TestEveryFormOfBackupGivesTheSameModelAndSandbox(t *testing.T) {
	t.Parallel()
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(savedAsJSON)
	var first *fabric
	for i, form := range []string{
		`{"totalCount": "1", "imdata": [` + savedAsJSON + `]}`,
		"\ufeff" + strings.ReplaceAll(savedAsJSON, "\n", "\r\n"),
		utf16,
		`<?xml version="1.0" encoding="UTF-8"?><imdata totalCount="1">` + savedAsXML + `</imdata>`,
		archive(t, 0, "ce2_daily_1.xml", `<polUni dn="uni">`+savedAsXML+`</polUni>`, "dhcpconfig/ce2_daily_255_idfile.xml", "<topRoot/>", "packages/a.zip", "PK"),
		archive(t, 0, "./ce2_daily_1.json", `{"polUni": {"attributes": {"dn": "uni"}, "children": [`+savedAsJSON+`]}}`, "./._ce2_daily_1.json", "\x00"),
	} {
		f := newFabric(t)
		f.Write("backup", form)
		f.Run("import", "--from", "backup").Exits(0).Says("1 newerThing in uni/tn-shop/BD-web")
		if len(f.server.Requests()) > 0 {
			t.Error("an import from a backup contacted the APIC")
		}
		if f.restore([]byte(form)); first == nil {
			first = f
			f.has("uni/tn-shop/BD-web/subnet-[192.0.2.1/24]", "scope", "private")
			f.writesNothing().Exits(0)
		}
		if diff := cmp.Diff(filesIn(t, first.Repo, "data"), filesIn(t, f.Repo, "data")) + differences(first.apic.Dump(), f.apic.Dump()); diff != "" {
			t.Errorf("form %d differs:\n%s", i, diff)
		}
	}
}

func TestBadBackupsAreRefusedAndNothingIsWritten(t *testing.T) {
	t.Parallel()
	repo := clitest.New(t)
	repo.Write("good.json", savedAsJSON)
	whole := archive(t, 0, "ce2_daily_1.json", savedAsJSON)
	for content, cause := range map[string]string{
		"":                                   "it is empty",
		"apic: {}":                           "not JSON, XML or a .tar.gz archive",
		savedAsJSON[:130]:                    "line 2",
		savedAsXML[:130]:                     "line 2",
		whole[:len(whole)-6]:                 "damaged or cut short",
		archive(t, 0, "notes.txt", "hello"):  "it holds no configuration",
		archive(t, 1<<30, "ce2_1.json", "{"): "more than 256 MiB",
		`{"totalCount": "2", "imdata": [` + savedAsJSON + `]}`:     "1 of the 2 objects",
		`{"imdata": [{"error": {"attributes": {"code": "403"}}}]}`: "an error that APIC sent",
		`<fvBD name="web"/>`:                                            "has no dn",
		`<fvTenant name="a" modTs="2026-01-01"/>`:                       "Only Configuration",
		`<fvTenant name="a"><fvCtx name="b/../c"/></fvTenant>`:          "a slash",
		`<fvTenant name="a"><fvCtx descr="b"/></fvTenant>`:              "a fvCtx has no name",
		strings.Replace(savedAsJSON, `"arpFlood": "yes"`, `"a": ""`, 1): "good.json has other values for uni/tn-shop/BD-web",
	} {
		repo.Write("bad", content)
		repo.Run("import", "--from", "good.json", "--from", "bad").Exits(1).Says("bad cannot be read as an APIC backup", cause)
	}
	if _, err := os.Stat(filepath.Join(repo.Dir, "data")); err == nil {
		t.Error("something was written")
	}
	repo.Write("bad", savedAsJSON[:130])
	repo.Run("sandbox", "--from", "bad").Exits(1).Says("bad cannot be read as an APIC backup")
}

func TestSandboxStartsFromBackups(t *testing.T) {
	t.Parallel()
	repo := clitest.New(t)
	repo.Write("shop.json", savedAsJSON)
	repo.Write("lab.xml", `<fvTenant name="lab"/>`)
	from := []string{"--from", "shop.json", "--from", "lab.xml"}
	repo.Run(append([]string{"import"}, from...)...).Exits(0)

	server := repo.Command(append([]string{"sandbox"}, from...)...)
	output, err := server.StdoutPipe()
	if err = errors.Join(err, server.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = server.Process.Signal(os.Interrupt), server.Wait() })
	for lines := bufio.NewScanner(output); lines.Scan() && lines.Text() != "# ready"; {
		name, value, _ := strings.Cut(strings.TrimPrefix(lines.Text(), "export "), "=")
		if strings.HasPrefix(name, "ACI_") || strings.HasPrefix(name, "CONVERGE_") {
			repo.Env[name] = strings.Trim(value, "'")
		}
	}
	repo.Run("plan", "--detailed-exitcode").Exits(0).Says("No changes")
}
