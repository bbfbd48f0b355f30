package program

import "gridhop/engine/jobs"

// Reference lists the handlers that a program of a model may define, and then all that it can see and do.
func Reference(modelName string) []Section {
	if modelName == jobs.Name {
		return []Section{{"handlers", schedulerHandlers}, gridClass.Section, siteClass.Section, jobClass.Section, mathClass.Section}
	}
	return []Section{{"handlers", protocolHandlers}, routerClass.Section, requestClass.Section, mathClass.Section}
}
