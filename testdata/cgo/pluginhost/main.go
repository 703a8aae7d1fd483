// Pluginhost runs the plugin that its argument names.
package main

import (
	"log"
	"os"
	"plugin"
)

func main() {
	p, err := plugin.Open(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	run, err := p.Lookup("Run")
	if err != nil {
		log.Fatal(err)
	}
	print(run.(func() string)())
}
