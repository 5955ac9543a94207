package plugins

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/tidwall/gjson"
)

// Input is what policies judge. Secrets must already be masked in it.
type Input struct {
	Model json.RawMessage // may be nil if no policy needs it
	Plan  json.RawMessage // likewise
	Now   time.Time
	// Check, if set, refuses a name that cannot exist. It is called from several goroutines.
	Check func(Name) error
}

// documentFor returns a policy's standard input, which holds no more than its manifest asks for.
func (in Input) documentFor(policy *Policy) ([]byte, error) {
	if policy.params == nil {
		return nil, fmt.Errorf("policy %s has not been given its parameters", policy.Name)
	}
	model, plan, now := []byte("{}"), []byte("{}"), []byte(nil)
	if policy.Needs(InputModel) {
		model = in.Model
	}
	if policy.Needs(InputPlan) {
		plan = in.Plan
	}
	if len(model) == 0 || len(plan) == 0 {
		return nil, fmt.Errorf("policy %s needs an input that was not supplied", policy.Name)
	}
	if policy.Kinds != nil {
		plan = onlyKinds(plan, policy.Kinds)
	}
	if policy.Needs(InputNow) {
		now = fmt.Appendf(nil, `,"now":%q`, in.Now.UTC().Format(time.RFC3339))
	}
	return slices.Concat([]byte(`{"format":1,"params":`), policy.params, now, []byte(`,"model":`), model, []byte(`,"plan":`), plan, []byte("}")), nil
}

// onlyKinds keeps the plan's changes of the given kinds, and the stages that have any.
func onlyKinds(plan []byte, kinds []string) []byte {
	return keepItems(gjson.ParseBytes(plan), "stages", func(stage gjson.Result) []byte {
		kept := false
		filtered := keepItems(stage, "changes", func(change gjson.Result) []byte {
			if !slices.Contains(kinds, change.Get("kind").Str) {
				return nil
			}
			kept = true
			return []byte(change.Raw)
		})
		if !kept {
			return nil
		}
		return filtered
	})
}

// keepItems copies an object, replacing each item of its named list by what keep returns, if anything.
func keepItems(object gjson.Result, list string, keep func(gjson.Result) []byte) []byte {
	out := []byte("{")
	for key, value := range object.ForEach {
		if key.Str != list {
			out = fmt.Appendf(out, "%s:%s,", key.Raw, value.Raw)
		}
	}
	out = fmt.Appendf(out, "%q:[", list)
	separator := ""
	for _, item := range object.Get(list).Array() {
		if kept := keep(item); kept != nil {
			out = append(append(out, separator...), kept...)
			separator = ","
		}
	}
	return append(out, "]}"...)
}
