package apic

import (
	"fmt"
	"net/http"
)

// The codes in APIC's error replies. They are not HTTP statuses.
const (
	codeSemantic         = 1
	codeNotFound         = 102
	codeExists           = 103
	codeInvalidRN        = 104
	codeCreateOnly       = 105
	codeCannotDelete     = 107
	codeUnknownValue     = 120
	codeUnknownClass     = 122
	codeNoAccess         = 170
	codeNotAllowed       = 182
	codeInProgress       = 202
	codeBadRequest       = 400
	codeFailedValidation = 801
)

// apiError is a request that APIC refuses.
type apiError struct {
	status int
	code   int
	text   string
}

func (e *apiError) Error() string { return fmt.Sprintf("APIC error %d: %s", e.code, e.text) }

// refusal is an error that comes with HTTP 400.
func refusal(code int, format string, args ...any) error {
	return &apiError{http.StatusBadRequest, code, fmt.Sprintf(format, args...)}
}

// denial is an error whose code repeats its HTTP status.
func denial(status int, text string) error { return &apiError{status, status, text} }
