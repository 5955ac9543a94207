package api

import (
	"cmp"
	"errors"
	"time"

	"github.com/nacconverge/nacconverge/engine/rest"
)

const (
	// defaultRate leaves a tenth of Manager's 100 requests a second to its other users.
	defaultRate = 90
	// Concurrency is how many requests are in flight at once. It is low because Manager takes seconds to render one configuration.
	Concurrency = 8
)

// loginKind is a value of CONVERGE_SDWAN_LOGIN.
type loginKind string

const (
	sessionLogin loginKind = "session"
	jwtLogin     loginKind = "jwt"
	gatewayLogin loginKind = "apigw"
)

const gatewayVariables = "CONVERGE_SDWAN_CLIENT_ID, CONVERGE_SDWAN_CLIENT_SECRET and CONVERGE_SDWAN_ORG"

// gatewayClient is the body of a login to the API gateway.
type gatewayClient struct {
	ID           string `json:"client_id"`
	Secret       string `json:"client_secret"`
	Organization string `json:"org_name"`
}

// config says how to reach a Manager and how to push to its routers.
type config struct {
	rest               rest.Config
	login              loginKind
	gateway            gatewayClient
	username, password string
	token              string // an API token, in place of the username and password
	tenant             string // the one that a provider's login works for
	// taskTimeout is the longest wait for one push.
	taskTimeout time.Duration
}

// configFromEnv reads the variables of the Terraform provider, and converge's own.
func configFromEnv(env rest.Env) (config, error) {
	c := config{
		rest:     rest.Config{URL: env("SDWAN_URL"), Timeout: 5 * time.Minute, Concurrency: Concurrency},
		username: env("SDWAN_USERNAME"), password: env("SDWAN_PASSWORD"), token: env("SDWAN_API_TOKEN"),
		tenant: env("CONVERGE_SDWAN_TENANT"), login: cmp.Or(loginKind(env("CONVERGE_SDWAN_LOGIN")), sessionLogin),
		gateway: gatewayClient{env("CONVERGE_SDWAN_CLIENT_ID"), env("CONVERGE_SDWAN_CLIENT_SECRET"), env("CONVERGE_SDWAN_ORG")},
	}
	switch {
	case c.rest.URL == "":
		return c, errors.New("the model has sdwan data, so set SDWAN_URL to the Manager's address, or try it with --sandbox")
	case c.login != sessionLogin && c.login != jwtLogin && c.login != gatewayLogin:
		return c, errors.New("CONVERGE_SDWAN_LOGIN must be session, jwt or apigw")
	case c.token != "":
	case c.login == gatewayLogin && (c.gateway.ID == "" || c.gateway.Secret == "" || c.gateway.Organization == ""):
		return c, errors.New("set " + gatewayVariables)
	case c.login != gatewayLogin && (c.username == "" || c.password == ""):
		return c, errors.New("set SDWAN_USERNAME and SDWAN_PASSWORD, or SDWAN_API_TOKEN")
	}
	var seconds int
	var errs [4]error
	c.rest.Insecure, errs[0] = env.Bool("SDWAN_INSECURE")
	c.rest.Retries, errs[1] = env.Count("SDWAN_RETRIES", 3)
	c.rest.Rate, errs[2] = env.Count("CONVERGE_SDWAN_RATE", defaultRate)
	seconds, errs[3] = env.Count("SDWAN_TASK_TIMEOUT", 1500)
	c.taskTimeout = time.Duration(seconds) * time.Second
	return c, errors.Join(errs[:]...)
}
