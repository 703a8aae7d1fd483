// Http measures both ends of a request with a JSON body, on a kept connection over loopback.
package main

import (
	"bytes"
	"encoding/json"
	"io"
	"log"
	"net"
	"net/http"

	"bench/jobs"
)

type reading struct {
	Sensor string  `json:"sensor"`
	Value  float64 `json:"value"`
	Valid  bool    `json:"valid"`
}

type report struct {
	Device   string    `json:"device"`
	Readings []reading `json:"readings"`
}

type receipt struct {
	Site     string `json:"site"`
	Accepted int    `json:"accepted"`
}

func main() {
	jobs.Measure([]jobs.Job{{Name: "Program/HTTP", Reps: 400, Setup: setup}}, "")
}

func accept(w http.ResponseWriter, request *http.Request) {
	var r report
	jobs.Check(json.NewDecoder(request.Body).Decode(&r))
	w.Header().Set("Content-Type", "application/json")
	jobs.Check(json.NewEncoder(w).Encode(receipt{request.PathValue("site"), len(r.Readings)}))
}

func setup() func() {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	jobs.Check(err)
	http.HandleFunc("POST /sites/{site}/reports", accept)
	go func() { log.Fatal(http.Serve(listener, nil)) }()

	sent := report{Device: "gateway-17"}
	for i, sensor := range []string{"inlet", "outlet", "core", "board", "fan1", "fan2", "supply", "battery"} {
		sent.Readings = append(sent.Readings, reading{sensor, 20.25 + 3.5*float64(i), i != 5})
	}
	client := &http.Client{Transport: new(http.Transport)} // with no proxy
	url := "http://" + listener.Addr().String() + "/sites/north/reports"
	return func() {
		body, err := json.Marshal(sent)
		jobs.Check(err)
		response, err := client.Post(url, "application/json", bytes.NewReader(body))
		jobs.Check(err)
		defer response.Body.Close()
		body, err = io.ReadAll(response.Body)
		jobs.Check(err)
		var got receipt
		jobs.Check(json.Unmarshal(body, &got))
		if want := (receipt{"north", len(sent.Readings)}); got != want {
			log.Fatalf("got %v, want %v", got, want)
		}
	}
}
