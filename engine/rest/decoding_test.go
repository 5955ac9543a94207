package rest

import (
	"io"
	"maps"
	"net/http"
	"sync/atomic"
	"testing"
)

func TestAReplyIsDecodedOnceAndOneCutShortLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	var attempts atomic.Int32
	client, _ := serve(t, Config{}, func(w http.ResponseWriter, _ *http.Request) {
		if attempts.Add(1) == 1 {
			_, _ = io.WriteString(w, `{"gone": 1, "kept":`)
		} else {
			_, _ = io.WriteString(w, `{"kept": 2}`)
		}
	})
	var got map[string]int
	passes := 0
	decoding := &Decoding{Into: &got, Decode: func(body []byte, into any) error { passes++; return Unmarshal(body, into) }}
	reply, err := client.Do(t.Context(), Request{Method: http.MethodGet, Decoding: decoding})
	if err == nil {
		err = decoding.Fill(reply.Body)
	}
	if err != nil || !maps.Equal(got, map[string]int{"kept": 2}) || passes != 2 {
		t.Errorf("got %v and %v after %d passes, want one pass for each attempt", got, err, passes)
	}
}
