//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// commands times each command on models of several shapes.
func commands() {
	header("Each command, by the shape of the model", "Model", "Objects", "validate", "render", "plan", "apply", "No-change plan")
	for _, shape := range []struct {
		name  string
		model files
	}{
		{"One small tenant", applications(1, 10, 8)},
		{"5 tenants", applications(5, 100, 8)},
		{"350 tenants", applications(350, 1, 8)},
		{"One huge tenant", applications(1, 500, 8)},
		{"One huge file", inOneFile(applications(25, 20, 8))},
		{"Many ports", applications(1, 20, 480)},
		{"3,000 small files", fileForEachDomain(3000)},
	} {
		fresh := func() *site { return newFabric(shape.model, 0) }
		s := fresh()
		cells := []string{shape.name, strconv.Itoa(s.objects())}
		for _, args := range [][]string{{"validate"}, {"render"}, {"plan"}} {
			cells = append(cells, s.median(args...).time())
		}
		s.close()
		s, applied := firstApply(fresh)
		row(append(cells, applied.time(), s.median(noChangePlan...).time())...)
		s.close()
	}
}

// growth shows how a plan's cost follows the model's size and the network's latency.
func growth() {
	header("Growth", "Objects", "Apply", "Its CPU", "No-change plan", "Its CPU", "Its memory", "With 50 ms of latency")
	for _, model := range []files{applications(5, 10, 8), applications(5, 100, 8), applications(50, 100, 8)} {
		s, applied := firstApply(func() *site { return newFabric(model, 0) })
		objects, planned := s.objects(), s.median(noChangePlan...)
		s.close()
		far := newFabric(model, 50*time.Millisecond)
		far.converge("apply", "--auto-approve")
		row(fmt.Sprint(objects), applied.time(), seconds(applied.CPU), planned.time(), seconds(planned.CPU), planned.memory(), far.median(noChangePlan...).time())
		far.close()
	}
}

// imports sets an import beside a plan of what it wrote, which also shows that the plan is empty.
func imports() {
	header("Import", "Objects", "Command", "Time", "CPU", "Memory", "Reads")
	for _, model := range []files{applications(5, 10, 8), applications(50, 100, 8)} {
		s := newFabric(model, 0)
		s.converge("apply", "--auto-approve")
		objects, planned := strconv.Itoa(s.objects()), s.median(noChangePlan...)
		imported := median(func() cost {
			check(os.RemoveAll(filepath.Join(s.folder, "data")))
			return s.converge("import")
		})
		s.converge(noChangePlan...)
		row(objects, "No-change plan", planned.time(), seconds(planned.CPU), planned.memory(), strconv.Itoa(planned.reads))
		row(objects, "import", imported.time(), seconds(imported.CPU), imported.memory(), strconv.Itoa(imported.reads))
		s.close()
	}
}

// impact sets plans that need the analysis beside one of as many changes that does not.
func impact() {
	header("Impact", "Objects", "In each tenant", "Time", "CPU", "Reads")
	model := applications(5, 100, 8)
	s := newFabric(model, 0)
	defer s.close()
	s.converge("apply", "--auto-approve")
	objects := strconv.Itoa(s.objects())
	for _, edit := range [][]string{
		{"Nothing changes"},
		{"A description changes", "Application 0 of", "The first application of"},
		{"The filter of all 100 contracts changes", "8443", "9443"},
		{"That filter and the VLAN of 8 ports change", "8443", "9443", "vlan: 100\n", "vlan: 99\n"},
	} {
		edited := files{}
		for name, content := range model {
			edited[name] = strings.NewReplacer(edit[1:]...).Replace(content)
		}
		edited.writeTo(s.folder)
		spent := s.median("plan")
		row(objects, edit[0], spent.time(), seconds(spent.CPU), strconv.Itoa(spent.reads))
	}
}
