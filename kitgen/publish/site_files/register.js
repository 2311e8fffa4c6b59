// Without HTTPS, or with storage blocked, there is no worker, and the page still works while it is online.
navigator.serviceWorker?.register("worker.js").catch(() => {});
