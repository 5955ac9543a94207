package report

import (
	"bufio"
	"cmp"
	"encoding/json"
	"io"

	"github.com/nacconverge/nacconverge/engine"
)

func newEncoder(to io.Writer) *json.Encoder {
	encoder := json.NewEncoder(to)
	encoder.SetEscapeHTML(false)
	return encoder
}

// JSON writes a plan for other programs.
func (v *View) JSON(to io.Writer) error { return newEncoder(to).Encode(v.plan) }

type renderedObject struct {
	Controller string            `json:"controller"`
	Stage      string            `json:"stage"`
	Kind       string            `json:"kind"`
	ID         string            `json:"id"`
	Attributes engine.Attributes `json:"attributes"`
}

// Objects writes each object of the graph that the selectors pick, as one line of JSON.
func Objects(to io.Writer, graph *engine.Graph, only engine.Selectors, showSecrets bool) error {
	buffered := bufio.NewWriterSize(to, 64<<10)
	encoder := newEncoder(buffered)
	for _, part := range graph.Parts {
		for _, object := range part.Objects {
			subject := part.Subject(object)
			if len(only) > 0 && !only.Matches(subject) {
				continue
			}
			line := renderedObject{subject.Controller, object.Stage, object.Kind, subject.ID, object.Masked()}
			if showSecrets {
				line.ID, line.Attributes = cmp.Or(object.PlainID, object.ID), object.Attributes.Map()
			}
			if err := encoder.Encode(line); err != nil {
				return err
			}
		}
	}
	return buffered.Flush()
}
