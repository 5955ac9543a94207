package gitlab

import (
	"io"
	"net/http"
)

// putPackage keeps a file in the generic package registry. Of two with one name, the later is served.
func (s *Simulator) putPackage(_ caller, r *http.Request) answer {
	content, err := io.ReadAll(r.Body)
	if err != nil {
		return refuse(http.StatusBadRequest, "400 Bad request")
	}
	s.packages[r.URL.Path] = content
	return answer{http.StatusCreated, map[string]string{"message": "201 Created"}}
}

func (s *Simulator) getPackage(_ caller, r *http.Request) answer {
	content, found := s.packages[r.URL.Path]
	if !found {
		return refuse(http.StatusNotFound, "404 Package Not Found")
	}
	return answer{http.StatusOK, content}
}
