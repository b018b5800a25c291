"""Refusals in the shapes that the users of Gemini, OpenRouter and Groq report."""

import json

JSON = "application/json"


def gemini_quota(period, limit=5, seconds=37.2):
    violation = {"quotaId": f"GenerateRequestsPer{period}PerProjectPerModel-FreeTier"}
    message = f"Over quota; check your plan and billing details.\n* limit: {limit}, model: flash"
    details = [{"violations": [violation]}, {"retryDelay": f"{seconds}s"}]
    return [{"error": {"code": 429, "message": message, "details": details}}]


def openrouter(code, message, **metadata):
    return {"error": {"code": code, "message": message, "metadata": metadata}}


def groq(message, **more):
    return {"error": {"message": message, "type": "invalid_request_error", **more}}


def free_tier(service, clock, a_minute=5, a_day=10_000):
    """Makes the service count its replies on a clock that only waiting moves."""
    service.answered, service.a_day = [], a_day

    def respond(path, body):
        with service.lock:
            recent = [at for at in service.answered if clock.now - at < 60]
            if len(service.answered) >= service.a_day:
                return 429, JSON, json.dumps(gemini_quota("Day", a_day))
            if len(recent) >= a_minute:
                left = 60 - (clock.now - recent[0])
                return 429, JSON, json.dumps(gemini_quota("Minute", a_minute, left))
            service.answered.append(clock.now)
            return service.chat(path, body)

    service.respond = respond
