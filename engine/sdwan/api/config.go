package api

import (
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

// config says how to reach a Manager and how to push to its routers.
type config struct {
	rest               rest.Config
	username, password string
	token              string // an API token, in place of the username and password
	tenant             string // the one that a provider's login works for
	// taskTimeout is the longest wait for one push.
	taskTimeout time.Duration
}

// configFromEnv reads the variables of the Terraform provider, and two of converge's own.
func configFromEnv(env rest.Env) (config, error) {
	c := config{
		rest:     rest.Config{URL: env("SDWAN_URL"), Timeout: 5 * time.Minute, Concurrency: Concurrency},
		username: env("SDWAN_USERNAME"), password: env("SDWAN_PASSWORD"), token: env("SDWAN_API_TOKEN"),
		tenant: env("CONVERGE_SDWAN_TENANT"),
	}
	switch {
	case c.rest.URL == "":
		return c, errors.New("the model has sdwan data, so set SDWAN_URL to the Manager's address, or try it with --sandbox")
	case c.token == "" && (c.username == "" || c.password == ""):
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
