"""Both benchmarks as tasks of Inspect, which finds them through this package's entry point."""

from typing import Any

import anyio.to_thread
from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessage, ChatMessageAssistant, ChatMessageSystem, ChatMessageUser
from inspect_ai.scorer import Score, Scorer, Target, mean, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.tool import Tool, ToolDef, ToolError, ToolParams

from . import _record, _values
from ._bank import Bank, load
from ._errors import Error

# As many calls as `vitalscope run` allows for one question.
_MAX_STEPS = 30


def _message(message: dict[str, Any]) -> ChatMessage:
    if message["role"] == "system":
        return ChatMessageSystem(content=message["content"])
    if message["role"] == "assistant":
        return ChatMessageAssistant(content=message["content"])
    return ChatMessageUser(content=message["content"])


def _tool(own: _record.Tool) -> Tool:
    async def execute(**kwargs: Any) -> str:
        try:
            return await anyio.to_thread.run_sync(lambda: own(**kwargs))
        except Error as error:
            raise ToolError(str(error)) from error

    function = own.schema["function"]
    parameters = ToolParams(**function["parameters"])
    return ToolDef(execute, name=own.name, description=function["description"], parameters=parameters).as_tool()


def _asking(bank: Bank) -> Solver:
    @solver
    def ask() -> Solver:
        async def solve(state: TaskState, generate: Generate) -> TaskState:
            question = bank[str(state.sample_id)]
            # Read only now, since a prompt can be a download.
            prompt = await anyio.to_thread.run_sync(lambda: question.prompt)
            state.messages = [_message(message) for message in prompt]
            if bank._bank.has_tools():
                state.tools = [_tool(own) for own in question.record.tools.values()]
            for _ in range(_MAX_STEPS - 1):
                state = await generate(state, tool_calls="single")
                if state.messages[-1].role != "tool":
                    return state
            state.tool_choice = "none"
            return await generate(state, tool_calls="none")

        return solve

    return ask()


def _scoring(bank: Bank) -> Scorer:
    # Without a judge a text answer is only estimated, which the figure's name must say.
    name = "estimate" if bank._bank.needing_judge(True) else "official"

    @scorer(metrics=[mean(), stderr(cluster="person")], name=name)
    def official() -> Scorer:
        async def score(state: TaskState, target: Target) -> Score:
            value, read, rule = bank._bank.grade(str(state.sample_id), _values.text(state.output.completion))
            if value is None:
                return Score.unscored(answer=read, explanation=rule)
            return Score(value=value, answer=read, explanation=rule)

        return score

    return official()


def _task(name: str, sample: int | None, seed: int) -> Task:
    bank = load(name) if sample is None else load(name).sample(sample, seed)
    samples = [
        Sample(
            input=question._words or question.id,
            target=bank.gold(question.id) or "",
            id=question.id,
            metadata={**question.facets, "vitalscope_bank": bank._bank.name()},
        )
        for question in bank
    ]
    samples.sort(key=lambda own: bank[str(own.id)].record.person)
    return Task(dataset=samples, solver=_asking(bank), scorer=_scoring(bank) if bank.has_answers else None)


@task
def esl(bank: str = "esl/202604/full-20260324", sample: int | None = None, seed: int = 0) -> Task:
    """ESL-Bench with Vitalscope's prompt and tools, on a bank or on a sample of it."""
    return _task(bank, sample, seed)


@task
def wearableqa(bank: str = "wearableqa", sample: int | None = None, seed: int = 0) -> Task:
    """WearableQA with its paper's prompt, on a bank or on a sample of it."""
    return _task(bank, sample, seed)
