package api

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/nacconverge/nacconverge/engine/rest"
)

// TaskTimeout bounds the wait for one write.
const TaskTimeout = 10 * time.Minute

// blockedTimeout bounds the wait for other people's tasks.
const blockedTimeout = 2 * time.Minute

// Task is Apstra's record of one write to a blueprint, by anyone.
type Task struct {
	ID, Status string
	Created    taskTime `json:"created_at"`
	Began      taskTime `json:"begin_at"`
	User       string   `json:"user_name"`
	Request    struct {
		URL, Method string
	} `json:"request_data"`
	Detail struct {
		Response  json.RawMessage `json:"api_response"`
		Errors    json.RawMessage
		ErrorCode int `json:"error_code"`
	} `json:"detailed_status"`
}

// taskTime is a time whose zone, unlike elsewhere in the API, may lack its colon.
type taskTime struct{ time.Time }

func (t *taskTime) UnmarshalJSON(text []byte) (err error) {
	if t.Time, err = time.Parse(`"2006-01-02T15:04:05Z0700"`, string(text)); err != nil {
		return t.Time.UnmarshalJSON(text)
	}
	return nil
}

// Pending reports whether the write may yet be made.
func (t Task) Pending() bool { return t.Status == "init" || t.Status == "in_progress" }

// Stages reports whether the task may have changed the staging copy.
func (t Task) Stages() bool {
	action, _, _ := strings.Cut(t.Path(), "/")
	return t.Status != "failed" && t.Status != "cancelled" &&
		!slices.Contains([]string{"deploy", "qe", "lock-blueprint", "unlock-blueprint", "commit-check", "revisions"}, action)
}

// Path returns what the request named below its blueprint, such as virtual-networks/ID.
func (t Task) Path() string {
	path, _, _ := strings.Cut(t.Request.URL, "?")
	_, path, _ = strings.Cut(path, "/api/blueprints/")
	_, path, _ = strings.Cut(path, "/")
	return path
}

// Comment returns the comment that the request was made with.
func (t Task) Comment() string {
	_, query, _ := strings.Cut(t.Request.URL, "?")
	values, _ := url.ParseQuery(query) // it keeps the pairs that are well formed
	return values.Get("comment")
}

// Tasks lists the writes that Apstra remembers, without their Detail. They must not be changed.
func (b Blueprint) Tasks(ctx context.Context) ([]*Task, error) {
	var list items[*Task]
	decoding := &rest.Decoding{Into: &list, Decode: func(reply []byte, into any) error {
		return b.client.tasks.Unmarshal(reply, into, func(text []byte, task *Task) error { return rest.Unmarshal(text, task) })
	}}
	if err := b.client.call(ctx, rest.Request{Method: http.MethodGet, Path: b.path("tasks"), Decoding: decoding}, nil, nil); err != nil {
		return nil, err
	}
	return list.whole(b.path("tasks"))
}

// Task reads one task, with its Detail.
func (b Blueprint) Task(ctx context.Context, id string) (task Task, err error) {
	err = b.client.get(ctx, b.path("tasks/"+url.PathEscape(id)), &task)
	return task, err
}

// Writer makes writes that carry a comment, by which their tasks can be told from anyone else's.
type Writer struct {
	blueprint Blueprint
	comment   string
	receipts  *Receipts
}

// Writer returns a writer for the blueprint, which notes each of its tasks in the receipts.
func (b Blueprint) Writer(comment string, receipts *Receipts) Writer {
	return Writer{b, comment, receipts}
}

// Create adds an object to a collection and returns its id.
func (w Writer) Create(ctx context.Context, collection string, object any) (string, error) {
	if template, is := object.(Template); is {
		return template.Parts[0].ID, w.importTemplate(ctx, template)
	}
	result, err := w.write(ctx, http.MethodPost, collection, object)
	id := gjson.GetBytes(result, "id").Str
	if err == nil && id == "" {
		err = incomplete(w.blueprint.path(collection))
	}
	return id, err
}

// Update replaces an object.
func (w Writer) Update(ctx context.Context, collection, id string, object any) error {
	if template, is := object.(Template); is {
		return w.importTemplate(ctx, template)
	}
	method := http.MethodPut
	if collection == Policies {
		method = http.MethodPatch
	}
	return w.send(ctx, method, collection+"/"+url.PathEscape(id), object)
}

// Delete removes an object.
func (w Writer) Delete(ctx context.Context, collection, id string) error {
	path := collection + "/" + url.PathEscape(id)
	if collection == Templates {
		path += "?delete_recursive=true"
	}
	return w.send(ctx, http.MethodDelete, path, nil)
}

// SetDHCPServers replaces a zone's relay targets.
func (w Writer) SetDHCPServers(ctx context.Context, zoneID string, servers []netip.Addr) error {
	body := map[string][]netip.Addr{"items": append([]netip.Addr{}, servers...)}
	return w.send(ctx, http.MethodPut, Zones+"/"+url.PathEscape(zoneID)+"/dhcp-servers", body)
}

// AssignPools replaces the pools of a group. The group must be one that Groups lists: Apstra accepts any name, and a
// wrong one can damage the blueprint.
func (w Writer) AssignPools(ctx context.Context, group Group) error {
	body := map[string][]string{"pool_ids": append([]string{}, group.PoolIDs...)}
	return w.send(ctx, http.MethodPut, "resource_groups/"+url.PathEscape(group.Type)+"/"+url.PathEscape(group.Name), body)
}

// write returns the result of a write. It waits its turn while another task blocks the blueprint.
func (w Writer) write(ctx context.Context, method, path string, body any) (result json.RawMessage, err error) {
	waited := rest.Poll(ctx, blockedTimeout, func() (bool, error) {
		result, err = w.writeOnce(ctx, method, path, body)
		refusal, refused := errors.AsType[*Refusal](err)
		return !refused || refusal.Status != http.StatusConflict || !strings.Contains(strings.ToLower(refusal.Reason), "blocked by"), nil
	})
	return result, cmp.Or(err, waited)
}

// writeOnce takes the result either at once or through a task.
func (w Writer) writeOnce(ctx context.Context, method, path string, body any) (json.RawMessage, error) {
	path, options, _ := strings.Cut(path, "?")
	query, _ := url.ParseQuery(options) // they are this package's own
	query.Set("async", "full")
	query.Set("comment", w.comment)
	request := rest.Request{Method: method, Path: w.blueprint.path(path) + "?" + query.Encode()}
	var reply json.RawMessage
	id, err := w.receipts.note(func() (string, error) {
		err := w.blueprint.client.call(ctx, request, body, &reply)
		return gjson.GetBytes(reply, "task_id").Str, err
	})
	if err != nil {
		return nil, err
	}
	if id != "" {
		return w.blueprint.await(ctx, id)
	}
	return reply, nil
}

func (b Blueprint) await(ctx context.Context, id string) (json.RawMessage, error) {
	var task Task
	err := rest.Poll(ctx, TaskTimeout, func() (done bool, err error) {
		task, err = b.Task(ctx, id)
		return !task.Pending(), err
	})
	if errors.Is(err, rest.ErrTimeout) {
		return nil, fmt.Errorf("task %s is still %s after %s", id, task.Status, TaskTimeout)
	}
	if err != nil {
		return nil, err
	}
	// A task can hold errors and still be called succeeded.
	refusal := b.client.refusal(cmp.Or(task.Detail.ErrorCode, http.StatusUnprocessableEntity), task.Detail.Errors)
	if refusal.Reason != "" || task.Detail.ErrorCode != 0 {
		return nil, refusal
	}
	if task.Status != "succeeded" {
		return nil, fmt.Errorf("task %s ended with the status %q", id, task.Status)
	}
	return task.Detail.Response, nil
}

// Locks reports whether the task took or released the blueprint's lock.
func (t Task) Locks() bool { return strings.HasSuffix(t.Path(), "lock-blueprint") }

// send is write for a request whose result means nothing.
func (w Writer) send(ctx context.Context, method, path string, body any) error {
	_, err := w.write(ctx, method, path, body)
	return err
}
