// Package apstra simulates the part of Juniper Apstra that manages a datacenter blueprint's networks and
// connectivity: a shared staging copy, tasks, builds, commits and their deployment.
package apstra

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// The administrator's login. Every other user has the same password and cannot override a lock.
const (
	Username = "admin"
	Password = "sandbox-apstra-password"
)

const (
	defaultVersion = "5.1.0"
	stateFormat    = 1
	maxRequestSize = 16 << 20
)

// Simulator is one Apstra server. It is safe for concurrent use.
type Simulator struct {
	options Options
	release []int
	mux     *http.ServeMux

	mu       sync.Mutex
	state    state
	clock    int               // requests served
	latest   time.Time         // the last time that now gave
	sessions map[string]string // token to user
	queue    []queuedTask
	shorten  bool
	missed   int    // blueprint lists answered with 404
	nextTask string // the status that the next task is forced to end in
}

// state is what Save keeps.
type state struct {
	Format       int
	Serial       int
	Blueprints   []*blueprint
	Pools        []pool
	Tags         []Tag
	PropertySets map[string]*PropertySet `json:",omitempty"`
}

// New returns a server without blueprints or pools.
func New(options Options) *Simulator {
	options.Version = cmp.Or(options.Version, defaultVersion)
	s := &Simulator{options: options, mux: http.NewServeMux(), state: state{Format: stateFormat, PropertySets: map[string]*PropertySet{}}, sessions: map[string]string{}}
	for part := range strings.SplitSeq(options.Version, ".") {
		number, _ := strconv.Atoi(part)
		s.release = append(s.release, number)
	}
	s.addRoutes()
	return s
}

// ServeHTTP answers one API request.
func (s *Simulator) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxRequestSize))
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	r.Body = io.NopCloser(bytes.NewReader(body))
	s.mu.Lock()
	defer s.mu.Unlock()
	s.answer(w, r)
}

// answer lets the work that is due happen first, so that no request overtakes a task that was accepted before it.
func (s *Simulator) answer(w http.ResponseWriter, r *http.Request) {
	s.clock++
	s.runDueTasks()
	for _, b := range s.state.Blueprints {
		s.advanceRollout(b)
	}
	s.mux.ServeHTTP(w, r)
}

// Save writes everything but sessions, as it will be once work under way has finished.
func (s *Simulator) Save(w io.Writer) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.finishWork()
	return json.NewEncoder(w).Encode(s.state)
}

// Load replaces the state with one that Save wrote.
func (s *Simulator) Load(r io.Reader) error {
	var loaded state
	if err := json.NewDecoder(r).Decode(&loaded); err != nil {
		return fmt.Errorf("cannot read the Apstra sandbox's state: %w", err)
	}
	if loaded.Format != stateFormat {
		return fmt.Errorf("the Apstra sandbox's state has format %d, not %d", loaded.Format, stateFormat)
	}
	loaded.PropertySets = cloned(loaded.PropertySets)
	for _, b := range loaded.Blueprints {
		b.Staged, b.Deployed = b.Staged.clone(), b.Deployed.clone()
		b.reindex()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.state, s.queue = loaded, nil
	return nil
}

// ExpireSessions invalidates every token.
func (s *Simulator) ExpireSessions() {
	s.mu.Lock()
	defer s.mu.Unlock()
	clear(s.sessions)
}

// ShortenNextReply drops the last item from the next list that has one. A count in the reply stays as it was.
func (s *Simulator) ShortenNextReply() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.shorten = true
}

// listed returns the items that a reply holds.
func listed[T any](s *Simulator, items []T) []T {
	if len(items) == 0 {
		return []T{}
	}
	if s.shorten {
		s.shorten = false
		return items[:len(items)-1]
	}
	return items
}

func (s *Simulator) finishWork() {
	for _, queued := range s.queue {
		queued.run()
	}
	s.queue = nil
	for _, b := range s.state.Blueprints {
		s.finishRollout(b)
		b.lag = lag{}
		s.build(b)
	}
}

func (s *Simulator) atLeast(major, minor int) bool {
	return slices.Compare(s.release, []int{major, minor}) >= 0
}

// now never gives the same microsecond twice, however coarse the machine's clock.
func (s *Simulator) now() time.Time {
	s.latest = slices.MaxFunc([]time.Time{time.Now().UTC().Truncate(time.Microsecond), s.latest.Add(time.Microsecond)}, time.Time.Compare)
	return s.latest
}

// newID returns an id that is opaque, yet the same on every run.
func (s *Simulator) newID() string {
	s.state.Serial++
	return opaqueID(s.options.Machine + strconv.Itoa(s.state.Serial))
}

func opaqueID(seed string) string {
	sum := sha256.Sum256([]byte(seed))
	return fmt.Sprintf("%x-%x-%x-%x-%x", sum[:4], sum[4:6], sum[6:8], sum[8:10], sum[10:16])
}
