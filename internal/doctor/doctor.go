// Package doctor checks, without changing anything, that a controller can be reached and is as converge assumes.
package doctor

import (
	"context"
	"net/http"
	"slices"
	"sync"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/rest"
	"github.com/nacconverge/nacconverge/engine/secret"
	"github.com/nacconverge/nacconverge/schema"
)

// Examination is what was found out about one controller.
type Examination struct {
	Controller string
	Checks     []engine.Check

	exchanges []rest.Exchange
}

// Examine connects to a driver's controller, and has it checked.
func Examine(ctx context.Context, driver engine.Driver, options engine.SessionOptions, redactor *secret.Redactor) Examination {
	e := Examination{Controller: driver.Name()}
	var mu sync.Mutex
	observed := rest.Observing(ctx, func(exchange rest.Exchange) {
		mu.Lock()
		defer mu.Unlock()
		e.exchanges = append(e.exchanges, exchange)
	})
	var own []engine.Check
	_, _ = driver.Expand(schema.Empty()) // A session needs an expansion, and an empty model has no problems.
	session, err := driver.Connect(observed, options)
	if err == nil {
		if examiner, able := session.(engine.Examiner); able {
			own = examiner.Examine(observed)
		}
		_ = session.Close(context.WithoutCancel(ctx)) // A session that stays open expires.
	}
	e.Checks = append(connectionChecks(e.exchanges, err), own...)
	for i := range e.Checks {
		check := &e.Checks[i]
		check.Controller, check.Detail = e.Controller, redactor.Redact(check.Detail)
	}
	return e
}

// connectionChecks reads reachability, TLS and the login from the first requests.
func connectionChecks(exchanges []rest.Exchange, connecting error) []engine.Check {
	if len(exchanges) == 0 && connecting != nil {
		return []engine.Check{{Name: "settings", Verdict: engine.Fail, Detail: connecting.Error(), Advice: "correct the controller's variables"}}
	}
	reach := engine.Check{Name: "reachability", Verdict: engine.NotCheckable, Detail: "no request was made", Shareable: true}
	tls := engine.Check{Name: "TLS", Verdict: engine.NotCheckable, Detail: "the controller was not reached", Shareable: true}
	login := engine.Check{Name: "login", Verdict: engine.NotCheckable, Detail: "no connection was made", Shareable: true}
	if len(exchanges) == 0 {
		return []engine.Check{reach, tls, login}
	}
	// A cluster's first address may be down while another answers.
	first := exchanges[max(0, slices.IndexFunc(exchanges, func(e rest.Exchange) bool { return e.Err == nil }))]
	switch reach.Verdict, reach.Detail = engine.Pass, ""; {
	case first.Untrusted:
		tls = failed(tls, first.Err, "give the controller's CA with --ca-file")
	case first.Err != nil:
		reach = failed(reach, first.Err, "check the URL, and any firewall or proxy on the way")
	case !first.Encrypted:
		tls.Detail, tls.Advice = "the address uses plain HTTP", "use https:// for any controller on another machine"
	case !first.Verified:
		tls.Detail, tls.Advice = "the check of the certificate is turned off", "turn it on, and give the controller's CA with --ca-file"
	default:
		tls.Verdict, tls.Detail = engine.Pass, ""
	}
	const loginAdvice = "check the user and its password, key or token"
	accepted := func(e rest.Exchange) bool { return e.Err == nil && e.Reply.Status < http.StatusBadRequest }
	switch {
	case first.Err != nil:
	case connecting != nil:
		login = failed(login, connecting, loginAdvice)
	case !slices.ContainsFunc(exchanges, accepted):
		login.Verdict, login.Detail, login.Advice = engine.Fail, "the controller refused every request", loginAdvice
	default:
		login.Verdict, login.Detail = engine.Pass, ""
	}
	return []engine.Check{reach, tls, login}
}

func failed(check engine.Check, err error, advice string) engine.Check {
	return engine.Check{Name: check.Name, Verdict: engine.Fail, Detail: err.Error(), Advice: advice}
}
