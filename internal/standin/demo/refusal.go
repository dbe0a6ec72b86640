package demo

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

// refusal is a visitor's mistake or bad luck. The page words it in their
// language: each reason is a key of refusals in words.js, and takes the details.
type refusal struct {
	Reason  string   `json:"reason"`
	Details []string `json:"details,omitempty"`
}

func refuse(reason string, details ...string) error { return refusal{reason, details} }

func (r refusal) Error() string { return fmt.Sprintf("%s %q", r.Reason, r.Details) }

func asRefusal(err error) refusal {
	if known, ok := errors.AsType[refusal](err); ok {
		return known
	}
	switch {
	case errors.Is(err, discordsim.ErrGone):
		return refusal{Reason: "gone"}
	case errors.Is(err, discordsim.ErrControlGone):
		return refusal{Reason: "controlGone"}
	case errors.Is(err, discordsim.ErrNoAnswer):
		return refusal{Reason: "noAnswer"}
	case errors.Is(err, discordsim.ErrOffline):
		return refusal{Reason: "botOffline"}
	default:
		return refusal{"other", []string{err.Error()}}
	}
}

// refusing answers a handler's error with a refusal.
func refusing(handle func(http.ResponseWriter, *http.Request) error) http.Handler {
	return http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		if err := handle(out, r); err != nil {
			out.Header().Set("Content-Type", "application/json")
			out.WriteHeader(http.StatusBadRequest)
			_ = json.NewEncoder(out).Encode(asRefusal(err)) // The visitor may have left.
		}
	})
}
