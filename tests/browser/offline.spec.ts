import { expect, PERSON, type Site, test } from "./support/site";

test.use({ serviceWorkers: "allow" });

async function saved(site: Site, app: string): Promise<void> {
  const isSaved = async (app: string): Promise<boolean> => {
    const registration = await navigator.serviceWorker.ready;
    const name = (await caches.keys()).find((name) => name.endsWith(app));
    return Boolean(
      name &&
        (await caches.match(registration.scope, { cacheName: name })) &&
        !registration.installing &&
        !registration.waiting &&
        navigator.serviceWorker.controller,
    );
  };
  await expect.poll(() => site.page.evaluate(isSaved, app)).toBe(true);
}

test("after one visit the site, the demo, what was opened and a saved quiz need no network", async ({
  site,
  page,
  hub,
  host,
}) => {
  const quiz = `#/quiz?benchmark=wearableqa&commit=${hub.commit}&edition=3&seed=7&length=3`;
  await site.open(PERSON);
  await expect(site.tracks).toHaveCount(5);
  await site.open(quiz);
  await site.button("Save for offline use").click();
  await expect(site.text("This quiz now works")).toBeVisible();
  await saved(site, host.app);
  hub.close();
  host.close();

  await page.reload();
  await site.open("#/quiz");
  await page.getByRole("link", { name: "3 questions" }).click();
  await expect(site.text("Begin")).toBeVisible();
  for (const view of [`${quiz}&n=3`, PERSON]) {
    await site.open(view);
    await site.settled();
    await expect(site.tracks.first()).toBeVisible();
  }
  await site.open(PERSON.replace("9001", "9002"));
  await expect(site.alert).toContainText("Could not reach");
  await site.open("#/");
  await page.reload();
  await expect(page.locator(".example")).toBeVisible();
  site.query = "?demo";
  await site.open("#/score?sample=wearableqa-strong");
  await expect(site.total).toBeVisible();
});

test("a new deployment replaces the old one, page and worker together", async ({ site, page, host }) => {
  await site.open(PERSON);
  await saved(site, host.app);
  host.app = "app-next";
  await page.reload();
  await saved(site, host.app);
  host.close();
  await page.reload();
  await expect(site.tracks).toHaveCount(5);
  expect(await page.locator("script[type=module]").getAttribute("src")).toContain("app-next");
  expect(page.workers().at(-1)?.url()).toContain("app-next");
});

test("a host that redirects its root, as a Space does, is not served stale", async ({ site, page, host }) => {
  host.habit = "space";
  await site.open("#/storage");
  await saved(site, host.app);
  host.app = "app-next";
  await page.goto("about:blank");
  await site.open("#/storage");
  expect(await page.locator("script[type=module]").getAttribute("src")).toContain("app-next");
});

test("a saved quiz, and a link to its question, are drawn while the network hangs", async ({
  site,
  page,
  hub,
  host,
}) => {
  const quiz = `#/quiz?benchmark=esl&batch=209901&bank=demo-20990130&commit=${hub.commit}&edition=3&seed=7&length=3`;
  // A link to a question names no commit, so it falls back on the last one seen.
  await site.open("#/esl/209901/bank/demo-20990130");
  await expect(site.rows.first()).toBeVisible();
  await site.open(quiz);
  await site.button("Save for offline use").click();
  await expect(site.text("This quiz now works")).toBeVisible();
  host.habit = "hang";
  hub.spoil("", "stall");
  hub.requests.length = 0;
  await page.goto("about:blank");
  await site.open(`${quiz}&n=2`);
  // Sooner than a stalled request is given up.
  await expect(page.locator(".record")).toBeVisible({ timeout: 14_000 });
  expect(hub.requests).toEqual([]);

  const [id] = (await page.locator(".source").innerText()).split(" ");
  await page.goto("about:blank");
  await site.open(`#/esl/209901/bank/demo-20990130/${id}`);
  await expect(page.locator(".record")).toBeVisible({ timeout: 14_000 });
});

test("a quiz that does not fit in storage is not called saved", async ({ site, hub, host }) => {
  await site.open("#/");
  await saved(site, host.app);
  await site.leaveRoom(40_000);
  await site.open(
    `#/quiz?benchmark=esl&batch=209901&bank=demo-20990130&commit=${hub.commit}&edition=3&seed=7&length=10`,
  );
  await site.button("Save for offline use").click();
  await expect(site.alert).toContainText("could not be saved");
});

test("the site is said to be saved only once it opens with no network", async ({ site, page, host }) => {
  await site.open("#/storage");
  await expect(page.locator("#offline")).toContainText("are saved", { timeout: 60_000 });
  host.close();
  await page.reload();
  await expect(site.button("Clear the cache")).toBeVisible();
});
