package gitlab

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/nacconverge/nacconverge/engine/rest"
)

// MaxNoteBytes is a quarter of what GitLab accepts, which keeps a merge request quick to open.
const MaxNoteBytes = 250_000

const (
	notesPerPage = 100
	maxNotePages = 200
)

type user struct {
	ID int64 `json:"id"`
}

type note struct {
	ID     int64  `json:"id"`
	Body   string `json:"body"`
	Author user   `json:"author"`
}

// KeepNote writes the note of that name on the job's merge request, in place of its earlier text.
// The client must be for the job's API, with an access token.
func (c *Client) KeepNote(ctx context.Context, job Job, name, markdown string) error {
	notes := "/projects/" + url.PathEscape(cmp.Or(job.MergeProject, job.Project)) + "/merge_requests/" + url.PathEscape(job.MergeRequest) + "/notes"
	marker := "<!-- converge plan: " + url.QueryEscape(name) + " -->\n"
	earlier, err := c.findNote(ctx, notes, marker)
	if err != nil {
		return err
	}
	body, err := rest.Marshal(map[string]string{"body": marker + "\n" + markdown})
	if err != nil {
		return err
	}
	request := rest.Request{Method: http.MethodPost, Path: notes, Body: body}
	if earlier != 0 {
		request = rest.Request{Method: http.MethodPut, Path: fmt.Sprint(notes, "/", earlier), Body: body, Repeatable: true}
	}
	_, err = c.call(ctx, request, &note{})
	return err
}

// findNote looks at the author too, since anyone can write the marker. It returns 0 if there is no such note.
func (c *Client) findNote(ctx context.Context, notes, marker string) (int64, error) {
	var self user
	if _, err := c.call(ctx, rest.Request{Method: http.MethodGet, Path: "/user"}, &self); err != nil {
		return 0, err
	}
	for number := 1; number <= maxNotePages; number++ {
		var page []note
		path := fmt.Sprintf("%s?sort=asc&per_page=%d&page=%d", notes, notesPerPage, number)
		header, err := c.call(ctx, rest.Request{Method: http.MethodGet, Path: path}, &page)
		if err != nil {
			return 0, err
		}
		for _, found := range page {
			if found.Author == self && strings.HasPrefix(found.Body, marker) {
				return found.ID, nil
			}
		}
		// A short page need not be the last, since GitLab leaves out the notes that the user may not see.
		if header.Get("X-Next-Page") == "" && len(page) < notesPerPage {
			return 0, nil
		}
	}
	return 0, errors.New("the merge request has too many notes to search")
}

func (c *Client) call(ctx context.Context, request rest.Request, into any) (http.Header, error) {
	reply, err := c.Do(ctx, request)
	if err != nil {
		return nil, err
	}
	if reply.Status != http.StatusOK && reply.Status != http.StatusCreated {
		return nil, c.Refusal(reply)
	}
	return reply.Header, json.Unmarshal(reply.Body, into)
}
