package document

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/schema"
	"github.com/nacconverge/nacconverge/schema/rule"
)

// target says where a key goes: it is its row's rule, or one item of the row's x-also.
type target = rule.Rule[placement]

// placement holds SD-WAN's own keywords, which docs/mapping-sdwan.md explains.
type placement struct {
	field, refers, join, index string
	shape                      shape
	constants                  schema.Value
	hook                       hook
}

// shape is the JSON form of a value that is not sent as plain text.
type shape string

const (
	shapeNative    shape = "native"
	shapeFlag      shape = "flag"
	shapeContainer shape = "container"
	shapeList      shape = "list"
	shapeRange     shape = "range"
)

// hook does for a key what no keyword can. One that builds a field must also say how to read it back.
type hook struct {
	build func(b *builder, at *scope, v schema.Value)
	guess func(r *reverser, at *site) []guess
	fit   func(r *reverser, at *site, g guess)
}

var hooks = map[string]hook{
	"communities": {(*builder).matchCommunities, (*reverser).guessCommunities, (*reverser).tryCommunities},
	"check-mac":   {build: (*builder).checkMAC},
}

var dialect = rule.Dialect[placement]{
	Keywords: map[string]func(*placement, schema.Value) error{
		"x-field":     func(p *placement, v schema.Value) error { p.field = v.Text(); return nil },
		"x-join":      func(p *placement, v schema.Value) error { p.join = v.Text(); return nil },
		"x-index":     func(p *placement, v schema.Value) error { p.index = v.Text(); return nil },
		"x-constants": func(p *placement, v schema.Value) error { p.constants = v; return nil },
		"x-refers":    (*placement).readRefers,
		"x-shape":     (*placement).readShape,
		"x-go":        (*placement).readHook,
		"x-layout":    func(_ *placement, v schema.Value) error { return decodeKeyword(v, &layout{}) },
	},
	Conversions: map[string]func(string) string{"device-type": deviceType, "upper": strings.ToUpper, "dotted-mac": dottedMAC},
}

func (p *placement) readRefers(v schema.Value) error {
	p.refers = v.Text()
	if _, known := KindNamed(p.refers); !known {
		return fmt.Errorf("there is no kind %q", p.refers)
	}
	return nil
}

func (p *placement) readShape(v schema.Value) error {
	p.shape = shape(v.Text())
	if !slices.Contains([]shape{shapeNative, shapeFlag, shapeContainer, shapeList, shapeRange}, p.shape) {
		return fmt.Errorf("there is no shape %q", p.shape)
	}
	return nil
}

func (p *placement) readHook(v schema.Value) error {
	if p.hook = hooks[v.Text()]; p.hook.build == nil {
		return fmt.Errorf("there is no hook %q", v.Text())
	}
	return nil
}

func deviceType(model string) string { return "vedge-" + model }

// dottedMAC returns "" for what is no MAC address.
func dottedMAC(text string) string {
	digits := strings.NewReplacer(":", "", ".", "", "-", "").Replace(text)
	if len(digits) != 12 {
		return ""
	}
	return digits[:4] + "." + digits[4:8] + "." + digits[8:]
}
