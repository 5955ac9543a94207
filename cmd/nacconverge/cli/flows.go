package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/report"
	"github.com/nacconverge/nacconverge/internal/run"
)

type flowsCommand struct {
	readFlags
	From   engine.Selectors `env:"-" placeholder:"SELECTOR" sep:"none" help:"The groups that open the connection, as in shop/web. Repeatable."`
	To     engine.Selectors `env:"-" placeholder:"SELECTOR" sep:"none" help:"The groups that accept it. Repeatable."`
	Port   service          `env:"-" placeholder:"tcp/443" help:"A protocol, with a port for TCP or UDP."`
	Live   bool             `help:"Judge the fabric as it is now, and not as apply would leave it."`
	Format string           `env:"-" enum:"text,json" default:"text" help:"How to print the flows: ${enum}."`
}

type service struct {
	protocol string
	port     int
}

func (s *service) UnmarshalText(text []byte) error {
	form := regexp.MustCompile(`^(?:(tcp|udp)/(\d{1,5})|(tcp|udp|icmp|icmpv6|igmp|egp|igp|eigrp|ospfigp|pim|l2tp))$`)
	if parts := form.FindStringSubmatch(strings.ToLower(string(text))); parts != nil {
		s.protocol = parts[1] + parts[3]
		if s.port, _ = strconv.Atoi(parts[2]); parts[2] == "" || 0 < s.port && s.port < 1<<16 {
			return nil
		}
	}
	return fmt.Errorf("%q is not a protocol and port, such as tcp/443, udp/53 or icmp", text)
}

func (c *flowsCommand) Run(a *app) (err error) {
	r := run.New(a.Process, c.options())
	defer func() { err = errors.Join(err, r.Close()) }()
	if err := r.Prepare(false); err != nil {
		return err
	}
	listed, err := r.Flows(a.Context, engine.FlowQuery{From: c.From, To: c.To, Protocol: c.Port.protocol, Port: c.Port.port, Live: c.Live})
	if err != nil {
		return err
	}
	if !c.Live && !r.Plan.Empty() {
		fmt.Fprintln(a.Progress, "The model has changes that are not applied, and these flows include them. --live leaves them out.")
	}
	if c.Format == "json" {
		return json.NewEncoder(a.stdout).Encode(map[string][]engine.Access{"flows": listed})
	}
	return report.Flows(a.stdout, listed)
}
