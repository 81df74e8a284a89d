"""Where a census's starts come from.

sources    the interface: start number i, and the word that opens it again
stack      the cells of a batch of starts, as the workers take them
given      the user's own starts, as they travel in a batch
stream     those starts in order, from an iterable, a file, a pipe or a folder
chunks     the text of a file or a pipe, a piece at a time
rle_text   cutting a stream of text into RLEs
"""
