"""Download SmolLM3-3B into the Hugging Face cache and print its folder."""

from huggingface_hub import snapshot_download

if __name__ == "__main__":
    wanted = ["*.json", "*.safetensors", "*.jinja"]
    print(snapshot_download("HuggingFaceTB/SmolLM3-3B", allow_patterns=wanted))
