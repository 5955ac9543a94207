package doctor

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/rest"
)

// reportFormat numbers the form of the report.
const reportFormat = 1

type sharedCheck struct {
	Name    string         `json:"name"`
	Verdict engine.Verdict `json:"verdict"`
	Detail  string         `json:"detail,omitempty"`
}

type sharedReply struct {
	Request string `json:"request"`
	Status  int    `json:"status"`
	// Fields has the type of each value, by its path.
	Fields map[string]string `json:"fields,omitempty"`
}

type sharedController struct {
	Checks  []sharedCheck `json:"checks"`
	Replies []sharedReply `json:"replies"`
}

// Report is safe to attach to a bug: it has the verdicts and the shapes of the replies, and none of their values.
func Report(version string, examinations []Examination) ([]byte, error) {
	controllers := map[string]sharedController{}
	for _, e := range examinations {
		shared := sharedController{Replies: shapesOf(e.exchanges)}
		for _, check := range e.Checks {
			if !check.Shareable {
				check.Detail = ""
			}
			shared.Checks = append(shared.Checks, sharedCheck{check.Name, check.Verdict, check.Detail})
		}
		controllers[e.Controller] = shared
	}
	return json.MarshalIndent(struct {
		Format      int                         `json:"format"`
		Version     string                      `json:"version"`
		Controllers map[string]sharedController `json:"controllers"`
	}{reportFormat, version, controllers}, "", "  ")
}

// vocabulary tells the API's own words from names. A key or a step of a path may be a name, as in a map by
// id or by variable. It is taken for one if it is not a plain word, or if any reply gives it as a value.
type vocabulary struct{ values map[string]bool }

var plainWord = regexp.MustCompile(`^[a-zA-Z][a-zA-Z_]*(\d[a-zA-Z_]+)?$`)

func (v vocabulary) word(text string) string {
	if plainWord.MatchString(text) && !v.values[text] {
		return text
	}
	return "*"
}

func shapesOf(exchanges []rest.Exchange) []sharedReply {
	exchanges = slices.DeleteFunc(slices.Clone(exchanges), func(e rest.Exchange) bool { return e.Reply == nil })
	v := vocabulary{map[string]bool{}}
	for _, e := range exchanges {
		walk(bodyOf(e), "", vocabulary{}, func(_ string, value gjson.Result) { v.values[value.Str] = true })
	}
	byRequest := map[string]sharedReply{}
	for _, e := range exchanges {
		steps := strings.Split(strings.TrimSuffix(strings.Trim(e.Path, "/"), ".json"), "/")
		for i, step := range steps {
			// Once a path has reached a name, the rest may be part of it.
			if steps[i] = v.word(step); i > 0 && steps[i-1] == "*" && i < len(steps)-1 {
				steps[i] = "*"
			}
		}
		request := e.Method + " /" + strings.Join(steps, "/")
		reply, known := byRequest[request]
		if !known {
			reply = sharedReply{Request: request, Status: e.Reply.Status, Fields: map[string]string{}}
		}
		walk(bodyOf(e), "", v, func(path string, value gjson.Result) { reply.Fields[path] = typeOf(value) })
		byRequest[request] = reply
	}
	return slices.SortedFunc(maps.Values(byRequest), func(a, b sharedReply) int { return strings.Compare(a.Request, b.Request) })
}

func bodyOf(e rest.Exchange) gjson.Result {
	if !gjson.ValidBytes(e.Reply.Body) {
		return gjson.Result{}
	}
	return gjson.ParseBytes(e.Reply.Body)
}

// walk visits each single value, under a path whose keys the vocabulary has cleaned.
func walk(value gjson.Result, path string, v vocabulary, visit func(path string, value gjson.Result)) {
	if !value.IsObject() && !value.IsArray() {
		if value.Exists() {
			visit(path, value)
		}
		return
	}
	for key, below := range value.ForEach {
		step := "[]"
		if value.IsObject() {
			step = "." + v.word(key.Str)
		}
		walk(below, path+step, v, visit)
	}
}

func typeOf(value gjson.Result) string {
	if value.IsBool() {
		return "boolean"
	}
	return strings.ToLower(value.Type.String())
}
