from dialogue.accounts import linking, naming

PRIVATE = (naming.FEATURE, linking.FEATURE)
