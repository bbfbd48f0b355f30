// Gridhop simulates resource discovery and redundant job execution in grids.
package main

import "gridhop/engine/command"

func main() { command.Main(command.Options{Page: page()}) }
