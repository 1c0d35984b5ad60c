async def run_jobs(jobs, status):
    for name, job in jobs.items():
        status[name] = "running"
        try:
            await job()
        except Exception:
            status[name] = "failed"
        else:
            status[name] = "done"
