package main

import (
	"context"
	"encoding/json"
	"log"
	"net/url"
	"os"
	"path/filepath"
	"sync"
	"time"

	"goppc/scripts/harness"
)

// execute runs the jobs, o.jobs at a time, and adds their outcomes to r.
func execute(ctx context.Context, jobs []job, o *options, r *report) error {
	outcomes := make([]outcome, len(jobs))
	slots := make(chan struct{}, max(o.jobs, 1))
	var wg sync.WaitGroup
	var progress sync.Mutex
	done := 0
	for i, j := range jobs {
		slots <- struct{}{}
		wg.Go(func() {
			defer func() { <-slots }()
			outcomes[i] = j.runOrResume(ctx, o.resume)
			progress.Lock()
			defer progress.Unlock()
			if done++; ctx.Err() == nil {
				log.Printf("[%d/%d] %v: %v", done, len(jobs), j, outcomes[i])
			}
		})
	}
	wg.Wait()
	if err := ctx.Err(); err != nil {
		log.Print("--resume will carry on from here")
		return err
	}
	for i, j := range jobs {
		r.add(j, outcomes[i])
	}
	return nil
}

// A record is the last passing outcome of a job, kept for --resume.
type record struct {
	Setting string // all else that the outcome depends on
	Outcome outcome
}

func (j job) runOrResume(ctx context.Context, resume bool) outcome {
	dir, err := harness.CacheDir("test", "passed")
	if err != nil {
		return failedToRun(err)
	}
	file := filepath.Join(dir, url.PathEscape(j.String()))
	setting := j.setting()
	if data, err := os.ReadFile(file); resume && err == nil {
		if r := (record{}); json.Unmarshal(data, &r) == nil && r.Setting == setting {
			r.Outcome.Resumed = true
			return r.Outcome
		}
	}
	if ctx.Err() != nil {
		return outcome{}
	}

	os.Remove(file)
	start := time.Now()
	o, err := j.run(ctx)
	if err != nil {
		o = failedToRun(err)
	}
	o.Seconds = time.Since(start).Round(time.Second / 10).Seconds()
	if len(o.Failures) == 0 && ctx.Err() == nil {
		if err := writeJSON(file, record{setting, o}); err != nil {
			return failedToRun(err)
		}
	}
	return o
}

func failedToRun(err error) outcome {
	return outcome{Failures: []failure{{"(set-up)", err.Error() + "\n"}}}
}
