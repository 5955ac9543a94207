package api

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

// Part is a connectivity template's root, or one of its batches, pipelines and primitives.
type Part struct {
	ID          string          `json:"id"`
	Label       string          `json:"label"`
	Description string          `json:"description"`
	Tags        []string        `json:"tags"`
	Visible     bool            `json:"visible"` // only the root is
	Type        string          `json:"policy_type_name"`
	Attributes  json.RawMessage `json:"attributes"`
	UserData    string          `json:"user_data,omitempty"` // where the editor draws each primitive
}

// Template is the parts of one connectivity template, with its root first. The client chooses their ids.
type Template struct {
	Parts []Part `json:"policies"`
}

// TemplateParts lists the parts of every connectivity template, in no order. They hold BGP passwords.
func (b Blueprint) TemplateParts(ctx context.Context) ([]Part, error) {
	var reply Template
	path := b.path("obj-policy-export")
	if err := b.client.get(ctx, path, &reply); err != nil {
		return nil, err
	}
	if reply.Parts == nil {
		return nil, incomplete(path)
	}
	return reply.Parts, nil
}

func (w Writer) importTemplate(ctx context.Context, template Template) error {
	return w.send(ctx, http.MethodPut, "obj-policy-import", template)
}

// Assignment is a template on an application point, by their ids.
type Assignment struct{ Point, Template string }

// Assignments lists them all. It leaves out what a template applies to its own subinterfaces and sessions.
func (b Blueprint) Assignments(ctx context.Context) ([]Assignment, error) {
	roots, err := query[struct{ Top, Instance, Nested Node }](ctx, b, "node('ep_endpoint_policy', name='top').in_('ep_top_level')"+
		".node('ep_application_instance', name='instance').out('ep_nested').node('ep_endpoint_policy', name='nested')")
	if err != nil {
		return nil, err
	}
	templates := map[string]string{}
	for _, row := range roots {
		if row.Top.ID == row.Nested.ID {
			templates[row.Instance.ID] = row.Top.ID
		}
	}
	points, err := query[struct{ Instance, Point Node }](ctx, b,
		"node('ep_application_instance', name='instance').out('ep_affected_by').node('ep_group').in_('ep_member_of').node(name='point')")
	var assignments []Assignment
	for _, row := range points {
		if template := templates[row.Instance.ID]; template != "" {
			assignments = append(assignments, Assignment{row.Point.ID, template})
		}
	}
	return assignments, err
}

// AssignmentError is a refusal that Apstra lays on one of a request's assignments.
type AssignmentError struct {
	Assignment
	Err error
}

func (e *AssignmentError) Error() string { return e.Err.Error() }
func (e *AssignmentError) Unwrap() error { return e.Err }

// Assign puts templates on points, or takes them off, and leaves every other assignment alone.
func (w Writer) Assign(ctx context.Context, assignments []Assignment, used bool) error {
	type point struct {
		ID       string           `json:"id"`
		Policies []map[string]any `json:"policies"`
	}
	var points []point
	var firsts []Assignment
	places := map[string]int{}
	for _, a := range assignments {
		if _, listed := places[a.Point]; !listed {
			places[a.Point], points, firsts = len(points), append(points, point{ID: a.Point}), append(firsts, a)
		}
		p := &points[places[a.Point]]
		p.Policies = append(p.Policies, map[string]any{"policy": a.Template, "used": used})
	}
	err := w.send(ctx, http.MethodPatch, "obj-policy-batch-apply", map[string]any{"application_points": points})
	refusal, refused := errors.AsType[*Refusal](err)
	if !refused {
		return err
	}
	// Apstra names a point either by its position in the request or by its id.
	var position int
	if _, notFound := fmt.Sscanf(refusal.Reason, "application_points: %d:", &position); notFound == nil && position >= 0 && position < len(firsts) {
		return &AssignmentError{firsts[position], err}
	}
	named := func(a Assignment) bool { return strings.Contains(refusal.Reason, a.Point+": "+a.Template) }
	if i := slices.IndexFunc(assignments, named); i >= 0 {
		return &AssignmentError{assignments[i], err}
	}
	return err
}
