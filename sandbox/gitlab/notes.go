package gitlab

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
	"strconv"
	"unicode/utf8"
)

const maxNoteCharacters = 1_000_000

// Note is a comment on the merge request.
type Note struct {
	ID     int    `json:"id"`
	Body   string `json:"body"`
	Author User   `json:"author"`

	hidden bool
}

// notePage is a part of the list. Its next is a page's number, or empty on the last.
type notePage struct {
	notes []Note
	next  string
}

// Notes returns the notes, oldest first.
func (s *Simulator) Notes() []Note {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.notes)
}

// Comment adds a note by a developer.
func (s *Simulator) Comment(body string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.notes = append(s.notes, Note{ID: len(s.notes) + 1, Body: body, Author: callers[DeveloperJobToken].User})
}

// MentionElsewhere adds a note about a project that no caller may see. GitLab drops it only after paging, so its page is short.
func (s *Simulator) MentionElsewhere() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.notes = append(s.notes, Note{ID: len(s.notes) + 1, hidden: true})
}

func (s *Simulator) listNotes(_ caller, r *http.Request) answer {
	query, notes := r.URL.Query(), append([]Note{}, s.notes...)
	if query.Get("sort") != "asc" {
		slices.Reverse(notes)
	}
	size, _ := strconv.Atoi(query.Get("per_page"))
	page, _ := strconv.Atoi(query.Get("page"))
	size = min(cmp.Or(max(size, 0), 20), 100)
	notes = notes[min(max(page-1, 0)*size, len(notes)):]
	next := ""
	if len(notes) > size {
		notes, next = notes[:size], strconv.Itoa(max(page, 1)+1)
	}
	return answer{http.StatusOK, notePage{slices.DeleteFunc(notes, func(n Note) bool { return n.hidden }), next}}
}

func (s *Simulator) writeNote(who caller, r *http.Request) answer {
	var note Note
	switch {
	case who.job:
		return refuse(http.StatusUnauthorized, "401 Unauthorized")
	case json.NewDecoder(r.Body).Decode(&note) != nil, note.Body == "", utf8.RuneCountInString(note.Body) > maxNoteCharacters:
		return refuse(http.StatusBadRequest, "400 Bad request")
	case r.Method == http.MethodPost:
		s.notes = append(s.notes, Note{ID: len(s.notes) + 1, Body: note.Body, Author: who.User})
		return answer{http.StatusCreated, s.notes[len(s.notes)-1]}
	}
	i := slices.IndexFunc(s.notes, func(n Note) bool { return strconv.Itoa(n.ID) == r.PathValue("note") })
	switch {
	case i < 0:
		return refuse(http.StatusNotFound, "404 Not found")
	case s.notes[i].Author != who.User:
		return refuse(http.StatusForbidden, "403 Forbidden")
	}
	s.notes[i].Body = note.Body
	return answer{http.StatusOK, s.notes[i]}
}
