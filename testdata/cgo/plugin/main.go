// Plugin runs the checks for pluginhost.
package main

import "cgotest/checks"

// Run is what the host looks up.
func Run() string { return checks.Run() }

func main() {}
