// Package links is an HTTP API that gives short names to links.
package links

import (
	"net/http"
	"net/url"
	"sync"
)

// NewHandler returns an API with no links. POST /{name} with the form value
// "url" adds one, and GET /{name} redirects to it.
func NewHandler() http.Handler {
	var links sync.Map
	mux := http.NewServeMux()
	mux.HandleFunc("POST /{name}", func(w http.ResponseWriter, r *http.Request) {
		target, err := url.Parse(r.FormValue("url"))
		if err != nil || !target.IsAbs() {
			http.Error(w, "url must be absolute", http.StatusBadRequest)
		} else if _, taken := links.LoadOrStore(r.PathValue("name"), target); taken {
			http.Error(w, "the name is taken", http.StatusConflict)
		} else {
			w.WriteHeader(http.StatusCreated)
		}
	})
	mux.HandleFunc("GET /{name}", func(w http.ResponseWriter, r *http.Request) {
		if target, ok := links.Load(r.PathValue("name")); ok {
			http.Redirect(w, r, target.(*url.URL).String(), http.StatusFound)
		} else {
			http.NotFound(w, r)
		}
	})
	return mux
}
