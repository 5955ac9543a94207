package report

import (
	"fmt"

	"github.com/nacconverge/nacconverge/engine"
)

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

// traffic is the picture of the flows: for each way in which they change, the groups that open them, with an arrow to each of theirs.
type traffic struct {
	Change  engine.FlowChange
	Tally   string
	Senders []*sender
	// Undrawn counts the pairs that the picture has no room for, and Unlisted the flows that the list has none for.
	Undrawn, Unlisted int
	Flows             []flow
}

type sender struct {
	end
	Arrows []*arrow
}

type arrow struct {
	To       end
	Services string
	// Qualified is set if a flow has a note or exceptions, which only the list shows.
	Qualified bool

	services []string
}

// end is a group, or all the groups of a VRF.
type end struct{ Name, About string }

func trafficOf(plan *engine.Plan) (pictures []traffic) {
	const mostArrows, mostServices, mostListed = 8, 4, 1000
	groups := flowGroupsOf(plan)
	if groups == nil {
		return nil
	}
	about := map[string]string{}
	for _, group := range plan.Impact.Groups {
		if about[group.ID] = engine.Count(group.Endpoints, "endpoint"); group.External {
			about[group.ID] = "outside the fabric"
		}
	}
	for _, group := range groups {
		t := traffic{Change: group.Change, Tally: flowTally([]flowGroup{group}), Flows: group.Flows[:min(len(group.Flows), mostListed)]}
		t.Unlisted = len(group.Flows) - len(t.Flows)
		senders, arrows := map[string]*sender{}, map[engine.Ends]*arrow{}
		for _, f := range group.Flows {
			if arrows[f.Ends] == nil {
				arrows[f.Ends] = &arrow{To: end{f.ToName, about[f.To]}}
				if len(arrows) > mostArrows {
					t.Undrawn++
					continue
				}
				if senders[f.From] == nil {
					senders[f.From] = &sender{end: end{f.FromName, about[f.From]}}
					t.Senders = append(t.Senders, senders[f.From])
				}
				senders[f.From].Arrows = append(senders[f.From].Arrows, arrows[f.Ends])
			}
			a := arrows[f.Ends]
			a.services, a.Qualified = append(a.services, f.Service()), a.Qualified || f.Note != "" || f.Except != nil
			a.Services = namesAndRest(a.services[:min(len(a.services), mostServices)], len(a.services))
		}
		pictures = append(pictures, t)
	}
	return pictures
}
