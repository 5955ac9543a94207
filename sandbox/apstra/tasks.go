package apstra

import (
	"cmp"
	"net/http"
	"strings"
	"time"
)

const taskTimeLayout = "2006-01-02T15:04:05.000000-0700"

// task is the record of one write. Every write leaves one, whether or not the client asked to be answered with it.
type task struct {
	ID        string `json:"id"`
	Status    string `json:"status"`
	CreatedAt string `json:"created_at"`
	BeginAt   string `json:"begin_at,omitempty"`
	UserID    string `json:"user_id"`
	UserName  string `json:"user_name"`
	Request   struct {
		URL    string `json:"url"`
		Method string `json:"method"`
	} `json:"request_data"`
	Detail *taskDetail `json:"detailed_status,omitempty"`
}

type taskDetail struct {
	Response  any `json:"api_response"`
	Version   int `json:"config_blueprint_version"` // not the staging version
	Errors    any `json:"errors,omitempty"`
	ErrorCode int `json:"error_code,omitempty"`
}

// taskReply answers an asynchronous write. Its id is the blueprint's, not the new object's.
type taskReply struct {
	ID     string `json:"id"`
	TaskID string `json:"task_id"`
}

type queuedTask struct {
	dueRequest int
	dueTime    time.Time
	run        func()
}

// staging makes a handler a write to the staging copy, which takes the lock and moves the version.
func (s *Simulator) staging(write handler) handler {
	return s.asTask(func(c *call) (any, error) {
		b := c.blueprint
		if s.options.ReadLag > 0 {
			s.startLag(b)
		}
		reply, err := write(c)
		if err != nil {
			return nil, err
		}
		b.Writes++
		s.touch(b.Staged)
		b.LockedBy, b.built = cmp.Or(b.LockedBy, c.user), false
		return reply, nil
	})
}

func (s *Simulator) startLag(b *blueprint) {
	if b.lag.design == nil || s.clock > b.lag.until {
		b.lag = lag{design: s.visible(b).clone(), networks: map[string]bool{}}
	}
	b.lag.until = s.clock + s.options.ReadLag
}

func (s *Simulator) asTask(write handler) handler {
	return func(c *call) (any, error) {
		b := c.blueprint
		if holder := cmp.Or(b.FrozenBy, b.LockedBy, c.user); holder != c.user && c.user != Username && !s.options.NoLocks {
			return nil, &refusal{http.StatusForbidden, "Blueprint is locked by " + holder}
		}
		if refused := b.refusal; refused != nil {
			b.refusal = nil
			return nil, refused
		}
		if b.blocked > 0 {
			b.blocked--
			return nil, conflict("Blueprint is blocked by other task")
		}
		t := s.newTask(c)
		var forced string
		if !strings.HasSuffix(c.URL.Path, "lock-blueprint") { // FailNextTask is about writes to the design
			forced, s.nextTask = s.nextTask, ""
		}
		if c.URL.Query().Get("async") != "full" || s.options.PlainReplies {
			return s.runTask(t, c, write, forced)
		}
		s.queue = append(s.queue, queuedTask{
			dueRequest: s.clock + s.options.TaskDelay + 1,
			dueTime:    time.Now().Add(s.options.TaskTime),
			run:        func() { _, _ = s.runTask(t, c, write, forced) }, // the task keeps the outcome
		})
		return taskReply{ID: b.ID, TaskID: t.ID}, nil
	}
}

func (s *Simulator) newTask(c *call) *task {
	t := &task{
		ID: s.newID(), Status: "in_progress", CreatedAt: s.now().Format(taskTimeLayout),
		UserID: opaqueID(c.user), UserName: c.user,
	}
	t.Request.Method, t.Request.URL = c.Method, "http://aos"+c.URL.RequestURI()
	if s.options.DropComments {
		t.Request.URL = "http://aos" + c.URL.Path
	}
	b := c.blueprint
	b.Tasks, b.taskByID[t.ID] = append(b.Tasks, t), t
	return t
}

func (s *Simulator) runTask(t *task, c *call, write handler, forcedStatus string) (any, error) {
	t.BeginAt = s.now().Format(taskTimeLayout)
	if forcedStatus != "" {
		t.Status = forcedStatus
		return nil, &refusal{http.StatusInternalServerError, "Task ended in " + forcedStatus}
	}
	reply, err := write(c)
	t.Status, t.Detail = "succeeded", &taskDetail{Response: reply, Version: c.blueprint.Writes}
	if err != nil {
		refused := asRefusal(err)
		t.Detail = &taskDetail{Errors: refused.detail, ErrorCode: refused.status}
		if !s.options.ErrorsInSucceededTasks {
			t.Status = "failed"
		}
	}
	return reply, err
}

func (s *Simulator) runDueTasks() {
	for len(s.queue) > 0 && s.queue[0].dueRequest <= s.clock && !time.Now().Before(s.queue[0].dueTime) {
		s.queue[0].run()
		s.queue = s.queue[1:]
	}
}

func (s *Simulator) listTasks(c *call) (any, error) {
	tasks := c.blueprint.Tasks
	if limit := s.options.TaskHistory; limit > 0 {
		tasks = tasks[max(len(tasks)-limit, 0):]
	}
	var items []task
	for _, t := range tasks {
		summary := *t
		summary.Detail = nil
		items = append(items, summary)
	}
	return object{"items": listed(s, items)}, nil
}

func (s *Simulator) getTask(c *call) (any, error) { return find(c, c.blueprint.taskByID) }
