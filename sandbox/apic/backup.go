package apic

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxBackupBytes bounds a backup, before and after it is unpacked.
const maxBackupBytes = 256 << 20

func readAtMost(from io.Reader) ([]byte, error) {
	content, err := io.ReadAll(io.LimitReader(from, maxBackupBytes+1))
	if len(content) > maxBackupBytes {
		return nil, fmt.Errorf("it is, or expands to, more than %d MiB", maxBackupBytes>>20)
	}
	return content, err
}

// parseBackup reads an export archive or a download.
func parseBackup(from io.Reader) (tops []posted, err error) {
	content, err := readAtMost(from)
	if err != nil {
		return nil, err
	}
	unpacked, err := gzip.NewReader(bytes.NewReader(content))
	if err != nil {
		return parseDocument(content)
	}
	if content, err = readAtMost(unpacked); err != nil {
		return nil, err
	}
	for archive := tar.NewReader(bytes.NewReader(content)); ; {
		member, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return tops, nil
		} else if err != nil {
			return nil, err
		}
		isState := oneOf(path.Base(path.Dir(member.Name)), "idconfig", "dhcpconfig", "packages")
		if isState || !oneOf(path.Ext(member.Name), ".json", ".xml") || strings.HasPrefix(path.Base(member.Name), ".") {
			continue
		}
		document, err := readAtMost(archive)
		if err != nil {
			return nil, err
		}
		more, err := parseDocument(document)
		if err != nil {
			return nil, fmt.Errorf("%q: %w", member.Name, err)
		}
		tops = append(tops, more...)
	}
}

func parseDocument(content []byte) ([]posted, error) {
	content, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	if err != nil {
		return nil, err
	}
	if gjson.ValidBytes(content) {
		document := gjson.ParseBytes(content)
		if reply := document.Get("imdata"); reply.IsArray() {
			return savedInJSON(reply, 0), nil
		}
		return savedInJSON(document, 0), nil
	}
	var top savedInXML
	if err := xml.Unmarshal(content, &top); err != nil {
		return nil, errors.New("it is not whole JSON, whole XML or a .tar.gz archive")
	}
	if top.XMLName.Local == "imdata" {
		return top.posted().children, nil
	}
	return []posted{top.posted()}, nil
}

// savedInJSON is less strict than a POST, since people reformat what they have saved.
func savedInJSON(list gjson.Result, depth int) (objects []posted) {
	for _, element := range list.Array() {
		names, contents := members(element)
		for i, name := range names {
			object := posted{class: name}
			for attribute, value := range contents[i].Get("attributes").ForEach {
				object.addSaved(attribute.Str, strings.Clone(value.String()))
			}
			if depth < maxDepth {
				object.children = savedInJSON(contents[i].Get("children"), depth+1)
			}
			objects = append(objects, object)
		}
	}
	return objects
}

type savedInXML struct {
	XMLName    xml.Name
	Attributes []xml.Attr   `xml:",any,attr"`
	Children   []savedInXML `xml:",any"`
}

func (s savedInXML) posted() posted {
	object := posted{class: s.XMLName.Local}
	for _, a := range s.Attributes {
		object.addSaved(a.Name.Local, a.Value)
	}
	for _, child := range s.Children {
		object.children = append(object.children, child.posted())
	}
	return object
}

func (p *posted) addSaved(name, value string) {
	switch name {
	case "dn":
		p.dn = value
	case "rn":
		p.rn = value
	case "status", "childAction", "userdom":
	default:
		p.attributes = append(p.attributes, attribute{name, value})
	}
}
