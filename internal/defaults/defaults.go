// Package defaults holds the settings of a wait that the provider and the kubectl plugin share.
package defaults

import "time"

const (
	// Timeout bounds a wait.
	Timeout = 5 * time.Minute
	// LookTimeout bounds a single look, which waits only for the cluster to answer.
	LookTimeout = 5 * time.Second
	// ErrorWindow is how long a failure that might heal must last to count.
	ErrorWindow = 30 * time.Second
	// LogLines is how much of a failing container's log is shown.
	LogLines = 20
)
