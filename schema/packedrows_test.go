package schema

import (
	"crypto/sha256"
	"encoding/binary"
	"flag"
	"io/fs"
	"os"
	"reflect"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "write rows.packed")

func TestThePackedRowsAreThoseOfTheFiles(t *testing.T) {
	var all []byte
	err := fs.WalkDir(rowFiles, "rows", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := rowFiles.ReadFile(name)
		from := &source{name: name}
		documents, problems := parse(from, content, nil)
		if len(problems) > 0 || from.empty != nil {
			t.Fatalf("%s must be valid and have no empty value: %v", name, problems)
		}
		if !*update {
			if got, _ := parseRows(from, content); !reflect.DeepEqual(got, documents) {
				t.Errorf("%s is unpacked to other rows than it has", name)
			}
		}
		digest, packed := sha256.Sum256(content), pack(documents, string(content), &strings.Builder{})
		all = append(binary.BigEndian.AppendUint32(append(all, digest[:]...), uint32(len(packed))), packed...)
		return err
	})
	if err == nil && *update {
		err = os.WriteFile("rows.packed", all, 0o600)
	} else if string(all) != packedRows {
		t.Error("rows.packed is out of date; run task docs")
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestAnEditedRowFileIsNotTakenFromThePackedRows(t *testing.T) {
	content, _ := rowFiles.ReadFile("rows/root.yaml")
	documents, problems := parseRows(&source{}, append(content, "added: {type: integer}\n"...))
	if len(problems) > 0 || documents[0].get("added").textOf("type") != "integer" {
		t.Errorf("the edit is missing (%v)", problems)
	}
}
