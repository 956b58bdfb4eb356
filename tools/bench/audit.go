package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"os"
	"strings"
)

// request is one event of the audit log, which the server writes as a request arrives.
type request struct {
	Verb       string
	RequestURI string
	User       struct{ Username string }
}

// trail follows one user's requests in the audit log, from the moment that it was made.
type trail struct {
	path     string
	user     user
	file     os.FileInfo
	offset   int64
	requests []request
}

func newTrail(path string, u user) (*trail, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	return &trail{path: path, user: u, file: info, offset: info.Size()}, nil
}

// read returns the requests so far.
func (t *trail) read() ([]request, error) {
	file, err := os.Open(t.path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err != nil || !os.SameFile(info, t.file) {
		return nil, errors.Join(err, errors.New("the audit log was rotated, so requests cannot be counted"))
	}
	if _, err := file.Seek(t.offset, io.SeekStart); err != nil {
		return nil, err
	}
	username := "system:serviceaccount:default:" + string(t.user)
	for lines := bufio.NewReader(file); ; {
		line, err := lines.ReadString('\n')
		if errors.Is(err, io.EOF) {
			return t.requests, nil // a line that is half written is left for the next read
		}
		if err != nil {
			return nil, err
		}
		t.offset += int64(len(line))
		// The trail may have begun in the middle of a line.
		if !strings.HasPrefix(line, `{"kind":"Event"`) || !strings.Contains(line, username) {
			continue
		}
		var r request
		if err := json.Unmarshal([]byte(line), &r); err != nil {
			return nil, err
		}
		if r.User.Username == username {
			t.requests = append(t.requests, r)
		}
	}
}
