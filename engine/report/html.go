package report

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
)

var (
	//go:embed page/page.html
	pageTemplate string
	//go:embed page/page.css
	pageStyle string
	//go:embed page/page.js
	pageScript string
)

// rowsAtOnce is how many rows a browser lays out before the reader asks for more.
const rowsAtOnce = 200

type page struct {
	*engine.Plan
	Total, Obstacle string
	Actions         []actionCount
	ByHand          int
	Picture         picture
	Sections        []stageSection
	Routers         []*router
	Lists           []list
	RowsAtOnce      int
	Style           template.CSS
	Script          template.JS
	ScriptDigest    string
}

type actionCount struct {
	Action engine.Action
	Count  int
}

type stageSection struct {
	Title, Tally string
	Rows         []row
}

type row struct {
	Action                engine.Action
	Title, Remark, Source string
	Drift, Hidden         bool
	Fields                []engine.Field
	// IDs has a line for each of the controller's objects that the row stands for, unless the title says it all.
	IDs string
	// Objects counts them, if there are several.
	Objects int
}

// HTML writes a plan as one page that needs nothing else.
func HTML(to io.Writer, plan *engine.Plan) error {
	parsed, err := template.New("").Funcs(template.FuncMap{"plain": Plain, "state": guardState, "finding": findingText}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	sections := sectionsOf(plan.Stages)
	digest := sha256.Sum256([]byte(pageScript))
	p := page{
		Plan: plan, Total: total(plan, sections), Obstacle: obstacle(plan), Picture: draw(sections), Sections: rowsOf(sections),
		Routers: routersOf(plan), Lists: pageListsOf(plan), RowsAtOnce: rowsAtOnce,
		Style: template.CSS(pageStyle), Script: template.JS(pageScript), ScriptDigest: base64.StdEncoding.EncodeToString(digest[:]),
	}
	counts := countsOf(sections...)
	for _, action := range actions {
		if counts[action] > 0 {
			p.Actions = append(p.Actions, actionCount{action, counts[action]})
		}
	}
	for change := range plan.Changes() {
		if change.Drift {
			p.ByHand++
		}
	}
	buffered := bufio.NewWriterSize(to, 64<<10)
	if err := parsed.Execute(buffered, p); err != nil {
		return err
	}
	return buffered.Flush()
}

func rowsOf(stages []section) (sections []stageSection) {
	rows := 0
	for _, stage := range stages {
		section := stageSection{Title: stage.title(), Tally: tally(stage)}
		for _, e := range stage.entries {
			rows++
			section.Rows = append(section.Rows, rowOf(e, rows > rowsAtOnce))
		}
		sections = append(sections, section)
	}
	return sections
}

func rowOf(e *entry, hidden bool) row {
	ids := []string{Plain(e.ID)}
	for _, id := range e.folded {
		ids = append(ids, Plain(id))
	}
	r := row{
		Action: e.Action, Title: Plain(e.title()), Remark: Plain(e.remark()), Source: Plain(e.Source.String()),
		Drift: e.Drift, Hidden: hidden,
	}
	if len(ids) > 1 {
		r.Objects = len(ids)
	}
	if len(ids) > 1 || !strings.HasSuffix(r.Title, " "+ids[0]) {
		r.IDs = strings.Join(ids, "\n")
	}
	for _, field := range e.values() {
		shown := engine.Field{Key: Plain(cmp.Or(field.Key, "value")), After: Plain(field.After)}
		if e.Action == engine.Update {
			shown.Before, shown.After = shownValue(field.Before), shownValue(field.After)
		}
		r.Fields = append(r.Fields, shown)
	}
	return r
}

// picture is the stage graph: a lane for each controller, in which the stages wrap like text.
type picture struct {
	Width, Height int
	Lanes         []laneLabel
	Boxes         []stageBox
	// Arrows are SVG paths, each from one stage to the next.
	Arrows []string
}

type laneLabel struct {
	Name string
	Y    int
}

type stageBox struct {
	X, Y          int
	Name, Changes string
	// Action is the gravest in the stage, and gives the box its colour.
	Action engine.Action
}

func draw(stages []section) picture {
	const (
		left, perRow  = 76, 5
		width, height = 184, 50 // as in page.html
		gap           = 28
	)
	p := picture{Width: left + perRow*(width+gap) - gap + 2}
	y := 2 - height - gap
	for _, lane := range lanesOf(stages) {
		p.Lanes = append(p.Lanes, laneLabel{lane[0].Controller, y + height + gap + height/2})
		for i, stage := range lane {
			if i%perRow == 0 {
				y += height + gap
			}
			box := stageBox{left + i%perRow*(width+gap), y, stage.Name, engine.Count(len(stage.entries), "change"), gravest(stage)}
			if len(p.Boxes) > 0 {
				from := p.Boxes[len(p.Boxes)-1]
				arrow := fmt.Sprintf("M%d %dH%d", from.X+width, y+height/2, box.X-2)
				if from.Y != y {
					arrow = fmt.Sprintf("M%d %dv%dH%dV%d", from.X+width/2, from.Y+height, gap*2/5, box.X+width/2, y-2)
				}
				p.Arrows = append(p.Arrows, arrow)
			}
			p.Boxes = append(p.Boxes, box)
		}
	}
	p.Height = y + height + 2
	return p
}

func gravest(stage section) engine.Action {
	counts := countsOf(stage)
	for _, action := range []engine.Action{engine.Delete, engine.Push, engine.Commit, engine.Update, engine.Create} {
		if counts[action] > 0 {
			return action
		}
	}
	return engine.Verify
}
