package backup

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"strconv"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// decode returns the outermost objects of a document, with or without the wrapper of an API reply.
func decode(content []byte) ([]*element, error) {
	content, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	switch text := bytes.TrimSpace(content); {
	case err != nil:
		return nil, err
	case len(text) == 0:
		return nil, errors.New("it is empty")
	case text[0] == '{':
		return decodeJSON(content)
	case text[0] == '<':
		return decodeXML(content)
	}
	return nil, errors.New("it is not JSON, XML or a .tar.gz archive")
}

// jsonObject has one key, which is the class.
type jsonObject map[string]struct {
	Attributes map[string]string `json:"attributes"`
	Children   []jsonObject      `json:"children"`
}

func decodeJSON(content []byte) ([]*element, error) {
	var reply struct {
		Count   json.Number  `json:"totalCount"`
		Objects []jsonObject `json:"imdata"`
	}
	err := json.Unmarshal(content, &reply)
	if err == nil && reply.Objects == nil {
		reply.Objects = make([]jsonObject, 1)
		err = json.Unmarshal(content, &reply.Objects[0])
	}
	line := func(offset int64) int { return 1 + bytes.Count(content[:min(int(offset), len(content))], []byte("\n")) }
	if failure, failed := errors.AsType[*json.SyntaxError](err); failed {
		return nil, fmt.Errorf("line %d: %w", line(failure.Offset), failure)
	}
	if failure, failed := errors.AsType[*json.UnmarshalTypeError](err); failed {
		return nil, fmt.Errorf("line %d: APIC would not have put this %s here", line(failure.Offset), failure.Value)
	}
	if err != nil {
		return nil, err
	}
	return whole(fromJSON(reply.Objects), reply.Count.String())
}

func fromJSON(objects []jsonObject) (elements []*element) {
	for _, object := range objects {
		for kind, content := range object {
			if content.Attributes == nil {
				content.Attributes = map[string]string{}
			}
			elements = append(elements, &element{kind, content.Attributes, fromJSON(content.Children)})
		}
	}
	return elements
}

type xmlObject struct {
	XMLName    xml.Name
	Attributes []xml.Attr  `xml:",any,attr"`
	Children   []xmlObject `xml:",any"`
}

func decodeXML(content []byte) ([]*element, error) {
	var top xmlObject
	if err := xml.Unmarshal(content, &top); err != nil {
		return nil, err
	}
	root := top.element()
	if root.class == "imdata" {
		return whole(root.children, root.attributes["totalCount"])
	}
	return []*element{root}, nil
}

func (o xmlObject) element() *element {
	e := &element{class: o.XMLName.Local, attributes: make(map[string]string, len(o.Attributes))}
	for _, attribute := range o.Attributes {
		e.attributes[attribute.Name.Local] = attribute.Value
	}
	for _, child := range o.Children {
		e.children = append(e.children, child.element())
	}
	return e
}

// whole refuses one page of a longer reply.
func whole(elements []*element, count string) ([]*element, error) {
	if counted, _ := strconv.Atoi(count); counted > len(elements) {
		return nil, fmt.Errorf("it holds %d of the %d objects that APIC counted", len(elements), counted)
	}
	return elements, nil
}
