package api

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/nacconverge/nacconverge/engine/rest"
)

// MaxBodyBytes is the most that APIC takes in one write.
const MaxBodyBytes = 1_000_000

// Tree is an object to write, with others nested in it. Attributes hold its rn and any status too.
type Tree struct {
	Class      string
	Attributes map[string]string
	Children   []*Tree
}

// wireObject keeps attributes ahead of children, as APIC demands.
type wireObject struct {
	Attributes map[string]string       `json:"attributes"`
	Children   []map[string]wireObject `json:"children,omitempty"`
}

func (t Tree) wire() map[string]wireObject {
	object := wireObject{Attributes: t.Attributes}
	for _, child := range t.Children {
		object.Children = append(object.Children, child.wire())
	}
	return map[string]wireObject{t.Class: object}
}

// Post merges a tree into the object at a DN, all or nothing. A write whose reply is lost is
// sent again, so a create in it may then collide with itself.
func (c *Client) Post(ctx context.Context, dn string, tree *Tree) error {
	request, err := postOf(dn, tree)
	if err == nil {
		_, err = c.call(ctx, request)
	}
	return err
}

// ErrUnanswered marks a write that APIC neither confirmed nor refused for what it holds. It may have landed.
var ErrUnanswered = errors.New("APIC did not confirm the write")

// PostOnce is Post for a write that rests on the read just before it, and so is never sent again unasked.
func (c *Client) PostOnce(ctx context.Context, dn string, tree *Tree) error {
	request, err := postOf(dn, tree)
	if err != nil {
		return err
	}
	request.Once = true
	var reply *rest.Reply
	if request.Header, err = c.auth.header(ctx, request); err == nil {
		reply, err = c.rest.Do(ctx, request)
	}
	if err == nil {
		_, err = decode(reply)
		_, refused := errors.AsType[*Error](err)
		busy := reply.Status >= http.StatusInternalServerError || reply.Status == http.StatusTooManyRequests || transient(reply)
		// The read before the next attempt logs in again.
		_, canLogIn := c.auth.(*login)
		if mayPass := expired(reply) && canLogIn || busy; err == nil || refused && !mayPass {
			return err
		}
	}
	return fmt.Errorf("%w: %w", ErrUnanswered, err)
}

func postOf(dn string, tree *Tree) (rest.Request, error) {
	body, err := rest.Marshal(tree.wire())
	return rest.Request{Method: http.MethodPost, Path: moPath(dn), Body: body, Repeatable: true}, err
}

// Collided reports whether APIC refused a write because an object to create exists, or one to modify does not.
func Collided(err error) bool {
	const notFound, exists = "102", "103"
	refusal, ok := errors.AsType[*Error](err)
	return ok && (refusal.Code == notFound || refusal.Code == exists)
}
