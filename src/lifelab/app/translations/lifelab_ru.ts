<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="ru">
<context>
    <name>Banner</name>
    <message>
        <source>Close</source>
        <translation>Закрыть</translation>
    </message>
</context>
<context>
    <name>BoardsForm</name>
    <message>
        <source>Torus</source>
        <translation>Тор</translation>
    </message>
    <message>
        <source>Bounded</source>
        <translation>С границами</translation>
    </message>
    <message>
        <source>Boards</source>
        <translation>Полей</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>Размер</translation>
    </message>
    <message>
        <source>Edges</source>
        <translation>Края</translation>
    </message>
    <message>
        <source>Seed</source>
        <translation>Зерно</translation>
    </message>
</context>
<context>
    <name>Browser</name>
    <message>
        <source>Patterns</source>
        <translation>Фигуры</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>Открыть</translation>
    </message>
    <message>
        <source>Open in a new window</source>
        <translation>Открыть в новом окне</translation>
    </message>
    <message>
        <source>Another folder…</source>
        <translation>Другая папка…</translation>
    </message>
    <message>
        <source>Browse a folder</source>
        <translation>Обзор папки</translation>
    </message>
    <message>
        <source>Pick a pattern</source>
        <translation>Выберите фигуру</translation>
    </message>
    <message>
        <source>Cells: {}</source>
        <translation>Клеток: {}</translation>
    </message>
    <message>
        <source>It is too large for a preview.</source>
        <translation>Файл слишком велик для предпросмотра.</translation>
    </message>
</context>
<context>
    <name>Canvas</name>
    <message>
        <source>The field</source>
        <translation>Поле</translation>
    </message>
</context>
<context>
    <name>CensusPanel</name>
    <message>
        <source>C1 is none. Symmetric soups make rare objects more often</source>
        <translation>C1 — без симметрии. Симметричные супы чаще дают редкие объекты</translation>
    </message>
    <message>
        <source>A new one each time</source>
        <translation>Каждый раз новое</translation>
    </message>
    <message>
        <source>Soups</source>
        <translation>Супов</translation>
    </message>
    <message>
        <source>Symmetry</source>
        <translation>Симметрия</translation>
    </message>
    <message>
        <source>Density, %</source>
        <translation>Плотность, %</translation>
    </message>
    <message>
        <source>Seed</source>
        <translation>Зерно</translation>
    </message>
    <message>
        <source>16×16 soups on the plane</source>
        <translation>Супы 16×16 на плоскости</translation>
    </message>
    <message>
        <source>Run a census</source>
        <translation>Провести перепись</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>Остановить</translation>
    </message>
    <message>
        <source>Soups done: {} of {}</source>
        <translation>Готово супов: {} из {}</translation>
    </message>
    <message>
        <source>Getting ready…</source>
        <translation>Подготовка…</translation>
    </message>
    <message>
        <source>Run random starts like the open field, and count what they leave.</source>
        <translation>Запустите случайные поля того же вида, что и открытое, и подсчитайте, что от них останется.</translation>
    </message>
    <message>
        <source>{}. Soups: {}, unresolved: {}. Click a find to open a soup that makes it.</source>
        <translation>{}. Супов: {}, без итога: {}. Щёлкните находку, чтобы открыть суп, из которого она получается.</translation>
    </message>
    <message>
        <source>Mean lifespan: {}, longest: {}.</source>
        <translation>Среднее время жизни: {}, наибольшее: {}.</translation>
    </message>
    <message>
        <source>Seed: {}</source>
        <translation>Зерно: {}</translation>
    </message>
    <message>
        <source>Only rare finds ({})</source>
        <translation>Только редкие ({})</translation>
    </message>
</context>
<context>
    <name>Chart</name>
    <message>
        <source>Generation</source>
        <translation>Поколение</translation>
    </message>
</context>
<context>
    <name>ColourDialog</name>
    <message>
        <source>Colours</source>
        <translation>Цвета</translation>
    </message>
    <message>
        <source>Your own</source>
        <translation>Своё</translation>
    </message>
    <message>
        <source>Scheme</source>
        <translation>Схема</translation>
    </message>
    <message>
        <source>Cells</source>
        <translation>Клетки</translation>
    </message>
    <message>
        <source>Background</source>
        <translation>Фон</translation>
    </message>
    <message>
        <source>Grid</source>
        <translation>Сетка</translation>
    </message>
    <message>
        <source>As the theme</source>
        <translation>Как в теме</translation>
    </message>
    <message>
        <source>Ember</source>
        <translation>Угли</translation>
    </message>
    <message>
        <source>Ocean</source>
        <translation>Океан</translation>
    </message>
    <message>
        <source>Orchid</source>
        <translation>Орхидея</translation>
    </message>
    <message>
        <source>Chalk</source>
        <translation>Мел</translation>
    </message>
    <message>
        <source>Ink on paper</source>
        <translation>Чернила на бумаге</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>Готово</translation>
    </message>
</context>
<context>
    <name>ExportButton</name>
    <message>
        <source>Export</source>
        <translation>Экспорт</translation>
    </message>
    <message>
        <source>Copy the table</source>
        <translation>Копировать таблицу</translation>
    </message>
    <message>
        <source>Save the table (CSV)…</source>
        <translation>Сохранить таблицу (CSV)…</translation>
    </message>
    <message>
        <source>Copy the picture</source>
        <translation>Копировать рисунок</translation>
    </message>
    <message>
        <source>Save the picture (PNG)…</source>
        <translation>Сохранить рисунок (PNG)…</translation>
    </message>
    <message>
        <source>Save a report (HTML)…</source>
        <translation>Сохранить отчёт (HTML)…</translation>
    </message>
</context>
<context>
    <name>Files</name>
    <message>
        <source>Untitled</source>
        <translation>Без названия</translation>
    </message>
    <message>
        <source>Unsaved work</source>
        <translation>Несохранённая работа</translation>
    </message>
    <message>
        <source>Save your changes to “{}”?</source>
        <translation>Сохранить изменения в «{}»?</translation>
    </message>
    <message>
        <source>Don&apos;t save</source>
        <translation>Не сохранять</translation>
    </message>
    <message>
        <source>Patterns ({});;All files (*)</source>
        <translation>Фигуры ({});;Все файлы (*)</translation>
    </message>
    <message>
        <source>Open a pattern</source>
        <translation>Открыть фигуру</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>Экспорт</translation>
    </message>
    <message>
        <source>Save keeps the start, however far the game has run.</source>
        <translation>Будет сохранено начало, как бы далеко ни ушла игра.</translation>
    </message>
    <message>
        <source>Your last edit, at generation {}, goes to a file of its own, so that the start is kept.</source>
        <translation>Последняя правка, в поколении {}, попадёт в отдельный файл, чтобы не пропало начало.</translation>
    </message>
    <message>
        <source>Your last edit is saved, but the start is not.</source>
        <translation>Последняя правка сохранена, а начало — нет.</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>Сохранить</translation>
    </message>
    <message>
        <source>The start</source>
        <translation>Начало</translation>
    </message>
    <message>
        <source>The start is generation {}.</source>
        <translation>Начало — это поколение {}.</translation>
    </message>
    <message>
        <source>The last edit…</source>
        <translation>Последнюю правку…</translation>
    </message>
    <message>
        <source>The last edit was at generation {}.</source>
        <translation>Последняя правка была в поколении {}.</translation>
    </message>
    <message>
        <source>This generation…</source>
        <translation>Это поколение…</translation>
    </message>
    <message>
        <source>The field shows generation {}.</source>
        <translation>Сейчас на поле поколение {}.</translation>
    </message>
    <message>
        <source>A later generation goes to a file of its own.</source>
        <translation>Более позднее поколение сохраняется в отдельный файл.</translation>
    </message>
    <message>
        <source>Which generation do you want to save?</source>
        <translation>Какое поколение сохранить?</translation>
    </message>
    <message>
        <source>Save the start</source>
        <translation>Сохранить начало</translation>
    </message>
    <message>
        <source>Save generation {}</source>
        <translation>Сохранить поколение {}</translation>
    </message>
    <message>
        <source>RLE (*.rle);;All files (*)</source>
        <translation>RLE (*.rle);;Все файлы (*)</translation>
    </message>
    <message>
        <source>Save the pattern</source>
        <translation>Сохранить фигуру</translation>
    </message>
    <message>
        <source>Export a picture</source>
        <translation>Экспорт рисунка</translation>
    </message>
    <message>
        <source>Export an animation</source>
        <translation>Экспорт анимации</translation>
    </message>
    <message>
        <source>Generations to show, from this one on:</source>
        <translation>Сколько поколений показать, начиная с этого:</translation>
    </message>
</context>
<context>
    <name>HelpDialog</name>
    <message>
        <source>Help</source>
        <translation>Справка</translation>
    </message>
    <message>
        <source>The rules</source>
        <translation>Правила</translation>
    </message>
    <message>
        <source>Keys and mouse</source>
        <translation>Клавиши и мышь</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Закрыть</translation>
    </message>
    <message>
        <source>Birth</source>
        <translation>Рождение</translation>
    </message>
    <message>
        <source>An empty cell with exactly 3 neighbours comes alive.</source>
        <translation>Пустая клетка оживает, если у неё ровно 3 соседа.</translation>
    </message>
    <message>
        <source>Survival</source>
        <translation>Выживание</translation>
    </message>
    <message>
        <source>A live cell with 2 or 3 neighbours lives on.</source>
        <translation>Живая клетка с 2 или 3 соседями живёт дальше.</translation>
    </message>
    <message>
        <source>Loneliness</source>
        <translation>Одиночество</translation>
    </message>
    <message>
        <source>With fewer than 2 neighbours, it dies.</source>
        <translation>Если соседей меньше двух, она погибает.</translation>
    </message>
    <message>
        <source>Crowding</source>
        <translation>Теснота</translation>
    </message>
    <message>
        <source>With more than 3 neighbours, it dies too.</source>
        <translation>Если соседей больше трёх, она тоже погибает.</translation>
    </message>
    <message>
        <source>Still life</source>
        <translation>Натюрморт</translation>
    </message>
    <message>
        <source>The beehive never changes.</source>
        <translation>Улей никогда не меняется.</translation>
    </message>
    <message>
        <source>Oscillator</source>
        <translation>Осциллятор</translation>
    </message>
    <message>
        <source>The blinker repeats every 2 generations.</source>
        <translation>Мигалка повторяется каждые 2 поколения.</translation>
    </message>
    <message>
        <source>A larger one</source>
        <translation>И побольше</translation>
    </message>
    <message>
        <source>The pulsar has a period of 3.</source>
        <translation>У пульсара период 3.</translation>
    </message>
    <message>
        <source>Spaceship</source>
        <translation>Космический корабль</translation>
    </message>
    <message>
        <source>The glider travels across the field.</source>
        <translation>Планер летит через поле.</translation>
    </message>
    <message>
        <source>Every cell has eight neighbours. In each generation, all cells obey these rules at once.</source>
        <translation>У каждой клетки восемь соседних. В каждом поколении все клетки разом подчиняются этим правилам.</translation>
    </message>
    <message>
        <source>That is all, and yet these come of it. You will find more in the library.</source>
        <translation>Вот и всё, но из этого получаются такие фигуры. В библиотеке есть и другие.</translation>
    </message>
    <message>
        <source>Draw, or erase from a live cell</source>
        <translation>Рисовать, а с живой клетки — стирать</translation>
    </message>
    <message>
        <source>Click or drag</source>
        <translation>Щелчок или перетаскивание</translation>
    </message>
    <message>
        <source>Erase, with any tool</source>
        <translation>Стирать любым инструментом</translation>
    </message>
    <message>
        <source>Right button</source>
        <translation>Правая кнопка</translation>
    </message>
    <message>
        <source>Zoom about the pointer</source>
        <translation>Менять масштаб у указателя</translation>
    </message>
    <message>
        <source>Wheel</source>
        <translation>Колесо</translation>
    </message>
    <message>
        <source>Pan</source>
        <translation>Двигать</translation>
    </message>
    <message>
        <source>Middle button, or arrows</source>
        <translation>Средняя кнопка или стрелки</translation>
    </message>
    <message>
        <source>Stamp a pattern, and keep it in hand</source>
        <translation>Поставить фигуру и оставить её в руке</translation>
    </message>
    <message>
        <source>Shift+click</source>
        <translation>Shift+щелчок</translation>
    </message>
    <message>
        <source>Move the pointer by a cell, and click</source>
        <translation>Сдвинуть указатель на клетку и щёлкнуть</translation>
    </message>
    <message>
        <source>Shift+arrows, Shift+Return</source>
        <translation>Shift+стрелки, Shift+Enter</translation>
    </message>
</context>
<context>
    <name>IdentifyWindow</name>
    <message>
        <source>Identify</source>
        <translation>Определить</translation>
    </message>
    <message>
        <source>The objects in it now</source>
        <translation>Объекты в нём сейчас</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Закрыть</translation>
    </message>
    <message>
        <source>The selection, alone on the plane</source>
        <translation>Выделение, отдельно на плоскости</translation>
    </message>
    <message>
        <source>The whole field</source>
        <translation>Всё поле</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>Остановить</translation>
    </message>
    <message>
        <source>Identify again</source>
        <translation>Определить заново</translation>
    </message>
    <message>
        <source>Generations followed: {}</source>
        <translation>Прослежено поколений: {}</translation>
    </message>
    <message>
        <source>Not identified</source>
        <translation>Не определено</translation>
    </message>
    <message>
        <source>linear</source>
        <translation>линейный</translation>
    </message>
    <message>
        <source>quadratic</source>
        <translation>квадратичный</translation>
    </message>
    <message>
        <source>by replication</source>
        <translation>самокопированием</translation>
    </message>
    <message>
        <source>Period</source>
        <translation>Период</translation>
    </message>
    <message>
        <source>Speed</source>
        <translation>Скорость</translation>
    </message>
    <message>
        <source>Moves by</source>
        <translation>Смещение</translation>
    </message>
    <message>
        <source>Growth</source>
        <translation>Рост</translation>
    </message>
    <message>
        <source>Engines</source>
        <translation>Двигатели</translation>
    </message>
    <message>
        <source>Emits</source>
        <translation>Выпускает</translation>
    </message>
    <message>
        <source>Leaves</source>
        <translation>Оставляет</translation>
    </message>
    <message>
        <source>Eats</source>
        <translation>Поглощает</translation>
    </message>
    <message>
        <source>Symmetry</source>
        <translation>Симметрия</translation>
    </message>
    <message>
        <source>Code</source>
        <translation>Код</translation>
    </message>
    <message>
        <source>Rule</source>
        <translation>Правило</translation>
    </message>
    <message>
        <source>Generation</source>
        <translation>Поколение</translation>
    </message>
    <message>
        <source>Population</source>
        <translation>Население</translation>
    </message>
    <message>
        <source>Clusters</source>
        <translation>Кластеры</translation>
    </message>
    <message>
        <source>Groups still changing</source>
        <translation>Меняющиеся группы</translation>
    </message>
    <message>
        <source>Templates</source>
        <translation>Шаблоны</translation>
    </message>
    <message>
        <source>Box</source>
        <translation>Габариты</translation>
    </message>
    <message>
        <source>Population in a period</source>
        <translation>Население за период</translation>
    </message>
    <message>
        <source>Mod</source>
        <translation>Период с поворотами</translation>
    </message>
    <message>
        <source>Heat</source>
        <translation>Тепло</translation>
    </message>
    <message>
        <source>Volatility</source>
        <translation>Изменчивость</translation>
    </message>
    <message>
        <source>Rotor</source>
        <translation>Ротор</translation>
    </message>
    <message>
        <source>Stator</source>
        <translation>Статор</translation>
    </message>
    <message>
        <source>The same in the rules</source>
        <translation>То же при правилах</translation>
    </message>
    <message>
        <source>Lifespan</source>
        <translation>Время жизни</translation>
    </message>
    <message>
        <source>Only final objects after</source>
        <translation>Только итоговые объекты с</translation>
    </message>
    <message>
        <source>Becomes</source>
        <translation>Превращается в</translation>
    </message>
    <message>
        <source>Not decided</source>
        <translation>Не выяснено</translation>
    </message>
</context>
<context>
    <name>LibraryPanel</name>
    <message>
        <source>Search</source>
        <translation>Поиск</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>Вид</translation>
    </message>
    <message>
        <source>All kinds</source>
        <translation>Все виды</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>Открыть</translation>
    </message>
    <message>
        <source>Start a new game with this pattern alone</source>
        <translation>Начать новую игру с одной этой фигурой</translation>
    </message>
    <message>
        <source>Patterns</source>
        <translation>Фигуры</translation>
    </message>
    <message>
        <source>Getting ready…</source>
        <translation>Подготовка…</translation>
    </message>
    <message>
        <source>The first start takes a little longer. You can draw and run meanwhile.</source>
        <translation>Первый запуск занимает чуть больше времени. Рисовать и запускать можно уже сейчас.</translation>
    </message>
    <message>
        <source>Pick a pattern</source>
        <translation>Выберите фигуру</translation>
    </message>
    <message>
        <source>Click one, and then click the field to stamp it. Double-click to open it alone.</source>
        <translation>Щёлкните фигуру, а затем поле, чтобы поставить её. Двойной щелчок открывает её отдельно.</translation>
    </message>
</context>
<context>
    <name>Menus</name>
    <message>
        <source>&amp;Game</source>
        <translation>&amp;Игра</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>&amp;Правка</translation>
    </message>
    <message>
        <source>&amp;Run</source>
        <translation>&amp;Ход</translation>
    </message>
    <message>
        <source>&amp;Laboratory</source>
        <translation>&amp;Лаборатория</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>&amp;Вид</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>&amp;Справка</translation>
    </message>
    <message>
        <source>Open &amp;recent</source>
        <translation>Н&amp;едавние файлы</translation>
    </message>
    <message>
        <source>&amp;New game…</source>
        <translation>&amp;Новая игра…</translation>
    </message>
    <message>
        <source>&amp;Open…</source>
        <translation>&amp;Открыть…</translation>
    </message>
    <message>
        <source>&amp;Save</source>
        <translation>&amp;Сохранить</translation>
    </message>
    <message>
        <source>Save &amp;as…</source>
        <translation>Сохранить &amp;как…</translation>
    </message>
    <message>
        <source>Export a &amp;picture (PNG)…</source>
        <translation>Экспорт &amp;рисунка (PNG)…</translation>
    </message>
    <message>
        <source>Export an a&amp;nimation (GIF)…</source>
        <translation>Экспорт &amp;анимации (GIF)…</translation>
    </message>
    <message>
        <source>&amp;Close</source>
        <translation>&amp;Закрыть</translation>
    </message>
    <message>
        <source>&amp;Undo</source>
        <translation>&amp;Отменить</translation>
    </message>
    <message>
        <source>&amp;Redo</source>
        <translation>&amp;Повторить</translation>
    </message>
    <message>
        <source>Cu&amp;t</source>
        <translation>Вы&amp;резать</translation>
    </message>
    <message>
        <source>&amp;Copy</source>
        <translation>&amp;Копировать</translation>
    </message>
    <message>
        <source>&amp;Paste</source>
        <translation>&amp;Вставить</translation>
    </message>
    <message>
        <source>&amp;Delete</source>
        <translation>&amp;Удалить</translation>
    </message>
    <message>
        <source>&amp;Fill at random…</source>
        <translation>&amp;Заполнить случайно…</translation>
    </message>
    <message>
        <source>Select &amp;all</source>
        <translation>Выделить в&amp;сё</translation>
    </message>
    <message>
        <source>&amp;Browse a folder…</source>
        <translation>О&amp;бзор папки…</translation>
    </message>
    <message>
        <source>New &amp;window</source>
        <translation>Новое о&amp;кно</translation>
    </message>
    <message>
        <source>Ru&amp;le, size and edges…</source>
        <translation>Пра&amp;вило, размер и края…</translation>
    </message>
    <message>
        <source>Name and co&amp;mments…</source>
        <translation>Название и ко&amp;мментарии…</translation>
    </message>
    <message>
        <source>Paste &amp;mode</source>
        <translation>Ре&amp;жим вставки</translation>
    </message>
    <message>
        <source>&amp;Selection</source>
        <translation>В&amp;ыделение</translation>
    </message>
    <message>
        <source>Cancel, or stop</source>
        <translation>Отмена или остановка</translation>
    </message>
    <message>
        <source>Flip left to right</source>
        <translation>Отразить слева направо</translation>
    </message>
    <message>
        <source>Flip top to bottom</source>
        <translation>Отразить сверху вниз</translation>
    </message>
    <message>
        <source>Rotate clockwise</source>
        <translation>Повернуть по часовой стрелке</translation>
    </message>
    <message>
        <source>Rotate anticlockwise</source>
        <translation>Повернуть против часовой стрелки</translation>
    </message>
    <message>
        <source>Draw</source>
        <translation>Рисовать</translation>
    </message>
    <message>
        <source>Erase</source>
        <translation>Стирать</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>Линия</translation>
    </message>
    <message>
        <source>Rectangle</source>
        <translation>Прямоугольник</translation>
    </message>
    <message>
        <source>Select</source>
        <translation>Выделять</translation>
    </message>
    <message>
        <source>Pan</source>
        <translation>Двигать</translation>
    </message>
    <message>
        <source>Next paste mode</source>
        <translation>Следующий режим вставки</translation>
    </message>
    <message>
        <source>&amp;Shrink the selection</source>
        <translation>&amp;Сжать выделение</translation>
    </message>
    <message>
        <source>Fit the selection in &amp;view</source>
        <translation>&amp;Показать выделение целиком</translation>
    </message>
    <message>
        <source>&amp;Drop the selection</source>
        <translation>С&amp;нять выделение</translation>
    </message>
    <message>
        <source>Clear &amp;outside</source>
        <translation>&amp;Очистить снаружи</translation>
    </message>
    <message>
        <source>&amp;Advance the selection alone</source>
        <translation>&amp;Шаг только в выделении</translation>
    </message>
    <message>
        <source>Find &amp;copies</source>
        <translation>Найти &amp;копии</translation>
    </message>
    <message>
        <source>&amp;Run or pause</source>
        <translation>&amp;Пуск или пауза</translation>
    </message>
    <message>
        <source>&amp;Step</source>
        <translation>&amp;Шаг</translation>
    </message>
    <message>
        <source>&amp;Big step</source>
        <translation>&amp;Большой шаг</translation>
    </message>
    <message>
        <source>Step bac&amp;k</source>
        <translation>Шаг &amp;назад</translation>
    </message>
    <message>
        <source>Rese&amp;t</source>
        <translation>&amp;Сброс</translation>
    </message>
    <message>
        <source>&amp;Go to generation…</source>
        <translation>Перейти &amp;к поколению…</translation>
    </message>
    <message>
        <source>&amp;Faster</source>
        <translation>Б&amp;ыстрее</translation>
    </message>
    <message>
        <source>S&amp;lower</source>
        <translation>&amp;Медленнее</translation>
    </message>
    <message>
        <source>Stop when nothing moves</source>
        <translation>Стоп, когда всё замрёт</translation>
    </message>
    <message>
        <source>Stop when it repeats, too</source>
        <translation>Стоп и при повторении</translation>
    </message>
    <message>
        <source>Patterns that name objects</source>
        <translation>Фигуры, которые дают имена объектам</translation>
    </message>
    <message>
        <source>&amp;Templates from a folder…</source>
        <translation>&amp;Шаблоны из папки…</translation>
    </message>
    <message>
        <source>Templates from a &amp;JSON file…</source>
        <translation>Шаблоны из &amp;файла JSON…</translation>
    </message>
    <message>
        <source>&amp;Identify</source>
        <translation>&amp;Определить</translation>
    </message>
    <message>
        <source>&amp;Census</source>
        <translation>&amp;Перепись</translation>
    </message>
    <message>
        <source>&amp;Lifespan against density…</source>
        <translation>&amp;Время жизни и плотность…</translation>
    </message>
    <message>
        <source>&amp;Symmetry against generation…</source>
        <translation>&amp;Симметрия по поколениям…</translation>
    </message>
    <message>
        <source>Search, step b&amp;y step…</source>
        <translation>Поиск по ша&amp;гам…</translation>
    </message>
    <message>
        <source>Stop using them</source>
        <translation>Не использовать их</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>Тёмная</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>Светлая</translation>
    </message>
    <message>
        <source>As the system</source>
        <translation>Как в системе</translation>
    </message>
    <message>
        <source>Zoom &amp;in</source>
        <translation>&amp;Приблизить</translation>
    </message>
    <message>
        <source>Zoom &amp;out</source>
        <translation>&amp;Отдалить</translation>
    </message>
    <message>
        <source>&amp;Fit</source>
        <translation>Показать &amp;всё</translation>
    </message>
    <message>
        <source>Follow &amp;the pattern</source>
        <translation>Следить за &amp;фигурой</translation>
    </message>
    <message>
        <source>&amp;Grid lines</source>
        <translation>&amp;Сетка</translation>
    </message>
    <message>
        <source>Fade births and deaths</source>
        <translation>Плавное рождение и гибель</translation>
    </message>
    <message>
        <source>Colour by &amp;age</source>
        <translation>Цвет по во&amp;зрасту</translation>
    </message>
    <message>
        <source>T&amp;rails</source>
        <translation>С&amp;леды</translation>
    </message>
    <message>
        <source>&amp;Colours…</source>
        <translation>&amp;Цвета…</translation>
    </message>
    <message>
        <source>T&amp;heme</source>
        <translation>&amp;Тема</translation>
    </message>
    <message>
        <source>&amp;Language</source>
        <translation>&amp;Язык (Language)</translation>
    </message>
    <message>
        <source>F&amp;ull screen</source>
        <translation>Во весь &amp;экран</translation>
    </message>
    <message>
        <source>Side &amp;panel</source>
        <translation>&amp;Боковая панель</translation>
    </message>
    <message>
        <source>&amp;Search the library</source>
        <translation>Поис&amp;к в библиотеке</translation>
    </message>
    <message>
        <source>Go to the field or the panel</source>
        <translation>Перейти к полю или к панели</translation>
    </message>
    <message>
        <source>Title screen at start</source>
        <translation>Заставка при запуске</translation>
    </message>
    <message>
        <source>The &amp;rules of Life</source>
        <translation>&amp;Правила «Жизни»</translation>
    </message>
    <message>
        <source>&amp;Keys and mouse</source>
        <translation>&amp;Клавиши и мышь</translation>
    </message>
    <message>
        <source>None yet</source>
        <translation>Пока нет</translation>
    </message>
</context>
<context>
    <name>NewGameDialog</name>
    <message>
        <source>New game</source>
        <translation>Новая игра</translation>
    </message>
    <message>
        <source>Unbounded: it goes on for ever</source>
        <translation>Бесконечное: у него нет краёв</translation>
    </message>
    <message>
        <source>Bounded: nothing lives beyond the edges</source>
        <translation>Ограниченное: за краями жизни нет</translation>
    </message>
    <message>
        <source>Torus: opposite edges are joined</source>
        <translation>Тор: противоположные края склеены</translation>
    </message>
    <message>
        <source>Width</source>
        <translation>Ширина</translation>
    </message>
    <message>
        <source>Height</source>
        <translation>Высота</translation>
    </message>
    <message>
        <source>Rule</source>
        <translation>Правило</translation>
    </message>
    <message>
        <source>Empty</source>
        <translation>Пусто</translation>
    </message>
    <message>
        <source>Random</source>
        <translation>Случайно</translation>
    </message>
    <message>
        <source>Density, %</source>
        <translation>Плотность, %</translation>
    </message>
    <message>
        <source>The same seed, size and density always give the same cells.</source>
        <translation>Одни и те же зерно, размер и плотность всегда дают одни и те же клетки.</translation>
    </message>
    <message>
        <source>Create</source>
        <translation>Создать</translation>
    </message>
    <message>
        <source>Universe</source>
        <translation>Поле</translation>
    </message>
    <message>
        <source>Cells</source>
        <translation>Клетки</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>Размер</translation>
    </message>
    <message>
        <source>Seed</source>
        <translation>Зерно</translation>
    </message>
    <message>
        <source>of the random patch</source>
        <translation>случайного участка</translation>
    </message>
</context>
<context>
    <name>NotesDialog</name>
    <message>
        <source>Name and comments</source>
        <translation>Название и комментарии</translation>
    </message>
    <message>
        <source>Comments</source>
        <translation>Комментарии</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Название</translation>
    </message>
    <message>
        <source>Author</source>
        <translation>Автор</translation>
    </message>
</context>
<context>
    <name>Notifier</name>
    <message>
        <source>One moment. The first run of a rule takes some seconds to prepare.</source>
        <translation>Минутку. Перед первым запуском правила нужно несколько секунд на подготовку.</translation>
    </message>
    <message>
        <source>Your unsaved work from last time is back.</source>
        <translation>Несохранённая работа с прошлого раза восстановлена.</translation>
    </message>
    <message>
        <source>Draw some cells, or pick a pattern from the library. Then press Run.</source>
        <translation>Нарисуйте несколько клеток или выберите фигуру справа. Затем нажмите «Пуск».</translation>
    </message>
    <message>
        <source>Saved generation {} to {}</source>
        <translation>Поколение {} сохранено в {}</translation>
    </message>
    <message>
        <source>Wrote {}, but its format cannot keep the whole game. Save as RLE to keep it.</source>
        <translation>Файл {} записан, но его формат хранит не всё. Чтобы ничего не потерять, сохраните игру в RLE.</translation>
    </message>
    <message>
        <source>Saved {}</source>
        <translation>Сохранено: {}</translation>
    </message>
    <message>
        <source>Looking for copies… Esc stops.</source>
        <translation>Поиск копий… Esc прерывает его.</translation>
    </message>
    <message>
        <source>Copies in any orientation and phase: {}</source>
        <translation>Копий в любом положении и фазе: {}</translation>
    </message>
    <message>
        <source>When you stamp this pattern, the field takes its rule, {}.</source>
        <translation>Когда вы поставите эту фигуру, поле перейдёт на её правило, {}.</translation>
    </message>
    <message>
        <source>This pattern is for the rule {}. Here it will run under {}.</source>
        <translation>Эта фигура создана для правила {}. Здесь она будет жить по правилу {}.</translation>
    </message>
</context>
<context>
    <name>NumberField</name>
    <message>
        <source>Type a whole number, such as 25, 1e6, 10^6 or 2^20.</source>
        <translation>Введите целое число, например 25, 1e6, 10^6 или 2^20.</translation>
    </message>
    <message>
        <source>The number must be from {} to {}.</source>
        <translation>Число должно быть от {} до {}.</translation>
    </message>
</context>
<context>
    <name>ObjectTable</name>
    <message>
        <source>Object</source>
        <translation>Объект</translation>
    </message>
    <message>
        <source>Count</source>
        <translation>Число</translation>
    </message>
    <message>
        <source>Code</source>
        <translation>Код</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>Вид</translation>
    </message>
    <message>
        <source>Period</source>
        <translation>Период</translation>
    </message>
</context>
<context>
    <name>ObjectsPanel</name>
    <message>
        <source>Click an object to mark it on the field. Point at the field to name one.</source>
        <translation>Щёлкните объект, чтобы отметить его на поле. Наведите указатель на объект, чтобы узнать название.</translation>
    </message>
    <message>
        <source>Generation {}</source>
        <translation>Поколение {}</translation>
    </message>
    <message>
        <source>Generation {}, only what is in view</source>
        <translation>Поколение {}, только видимая часть</translation>
    </message>
    <message>
        <source>Objects: {}. Groups still changing: {}.</source>
        <translation>Объектов: {}. Меняющихся групп: {}.</translation>
    </message>
    <message>
        <source>Objects cannot be named on this grid.</source>
        <translation>На этой сетке объекты не распознаются.</translation>
    </message>
    <message>
        <source>There are too many cells to count at once. Zoom in to count those in view.</source>
        <translation>Клеток слишком много. Приблизьте поле, чтобы посчитать видимую часть.</translation>
    </message>
    <message>
        <source>Counting…</source>
        <translation>Идёт подсчёт…</translation>
    </message>
</context>
<context>
    <name>Palette</name>
    <message>
        <source>The pencil&apos;s state</source>
        <translation>Состояние карандаша</translation>
    </message>
    <message>
        <source>The state to draw in. Ctrl+click takes it from a cell</source>
        <translation>Каким состоянием рисовать. Ctrl+щелчок берёт его из клетки</translation>
    </message>
    <message>
        <source>alive</source>
        <translation>живая</translation>
    </message>
    <message>
        <source>dying</source>
        <translation>умирает</translation>
    </message>
</context>
<context>
    <name>PlaybackBar</name>
    <message>
        <source>Timeline</source>
        <translation>Шкала времени</translation>
    </message>
    <message>
        <source>Speed</source>
        <translation>Скорость</translation>
    </message>
    <message>
        <source>Drag to any generation since the last edit</source>
        <translation>Перетащите к любому поколению после последней правки</translation>
    </message>
    <message>
        <source>Faster and slower  (+ and -)</source>
        <translation>Быстрее и медленнее  (+ и -)</translation>
    </message>
    <message>
        <source>Generation</source>
        <translation>Поколение</translation>
    </message>
    <message>
        <source>Population</source>
        <translation>Население</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>Пауза</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>Пуск</translation>
    </message>
</context>
<context>
    <name>PlotsPanel</name>
    <message>
        <source>Population</source>
        <translation>Население</translation>
    </message>
    <message>
        <source>Symmetry, %</source>
        <translation>Симметрия, %</translation>
    </message>
    <message>
        <source>The share of live cells that land on live cells when the field is mirrored or turned.</source>
        <translation>Доля живых клеток, которые попадают на живые при отражении или повороте поля.</translation>
    </message>
</context>
<context>
    <name>Questions</name>
    <message>
        <source>Go to generation</source>
        <translation>Перейти к поколению</translation>
    </message>
    <message>
        <source>Generation:</source>
        <translation>Поколение:</translation>
    </message>
    <message>
        <source>Fill at random</source>
        <translation>Заполнить случайно</translation>
    </message>
    <message>
        <source>Density, %:</source>
        <translation>Плотность, %:</translation>
    </message>
    <message>
        <source>This pattern is for the rule {}, but the field runs under {}.</source>
        <translation>Эта фигура создана для правила {}, а на поле действует {}.</translation>
    </message>
    <message>
        <source>Use the pattern&apos;s rule</source>
        <translation>Взять правило фигуры</translation>
    </message>
    <message>
        <source>Keep the field&apos;s rule</source>
        <translation>Оставить правило поля</translation>
    </message>
    <message>
        <source>Another rule</source>
        <translation>Другое правило</translation>
    </message>
    <message>
        <source>All cells of a field obey one rule.</source>
        <translation>Все клетки поля живут по одному правилу.</translation>
    </message>
</context>
<context>
    <name>RuleField</name>
    <message>
        <source>Rule</source>
        <translation>Правило</translation>
    </message>
    <message>
        <source>B: the numbers of neighbours with which a cell is born. S: with which it survives.</source>
        <translation>B: при скольких соседях клетка рождается. S: при скольких выживает.</translation>
    </message>
    <message>
        <source>Conway&apos;s Life</source>
        <translation>«Жизнь» Конвея</translation>
    </message>
    <message>
        <source>Day and Night</source>
        <translation>День и ночь</translation>
    </message>
    <message>
        <source>Seeds</source>
        <translation>Семена</translation>
    </message>
    <message>
        <source>Life without Death</source>
        <translation>Жизнь без смерти</translation>
    </message>
    <message>
        <source>Maze</source>
        <translation>Лабиринт</translation>
    </message>
    <message>
        <source>Diamoeba</source>
        <translation>Диамёба</translation>
    </message>
    <message>
        <source>Replicator</source>
        <translation>Репликатор</translation>
    </message>
    <message>
        <source>Brian&apos;s Brain</source>
        <translation>Мозг Брайана</translation>
    </message>
    <message>
        <source>Your own</source>
        <translation>Своё</translation>
    </message>
</context>
<context>
    <name>SearchGrid</name>
    <message>
        <source>The grid of the search</source>
        <translation>Сетка поиска</translation>
    </message>
</context>
<context>
    <name>SearchWindow</name>
    <message>
        <source>Search, step by step</source>
        <translation>Поиск по шагам</translation>
    </message>
    <message>
        <source>A way through a maze</source>
        <translation>Путь в лабиринте</translation>
    </message>
    <message>
        <source>The clusters of the field</source>
        <translation>Кластеры поля</translation>
    </message>
    <message>
        <source>Eight queens, by backtracking</source>
        <translation>Восемь ферзей: перебор с возвратом</translation>
    </message>
    <message>
        <source>Depth first</source>
        <translation>В глубину</translation>
    </message>
    <message>
        <source>Breadth first</source>
        <translation>В ширину</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>Шаг</translation>
    </message>
    <message>
        <source>Speed</source>
        <translation>Скорость</translation>
    </message>
    <message>
        <source>Random maze</source>
        <translation>Случайный лабиринт</translation>
    </message>
    <message>
        <source>No walls</source>
        <translation>Без стен</translation>
    </message>
    <message>
        <source>Again</source>
        <translation>Сначала</translation>
    </message>
    <message>
        <source>Draw walls with the mouse. The way leads from the top left to the bottom right.</source>
        <translation>Рисуйте стены мышью. Путь ведёт из левого верхнего угла в правый нижний.</translation>
    </message>
    <message>
        <source>The maze&apos;s search, begun again at each live cell that it has not yet seen.</source>
        <translation>Тот же поиск, что и в лабиринте, начатый заново с каждой ещё не посещённой живой клетки.</translation>
    </message>
    <message>
        <source>A queen goes on the first free square of a row. At a dead end, the last one moves on.</source>
        <translation>Ферзь встаёт на первое свободное поле ряда. В тупике последний ферзь сдвигается дальше.</translation>
    </message>
    <message>
        <source>The field is too large to watch. Select up to {} × {} cells of it, and press Again.</source>
        <translation>Поле слишком велико. Выделите до {} × {} клеток и нажмите «Сначала».</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>Пауза</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>Пуск</translation>
    </message>
    <message>
        <source>Stack, top first: {}</source>
        <translation>Стек, с вершины: {}</translation>
    </message>
    <message>
        <source>Queue, front first: {}</source>
        <translation>Очередь, с начала: {}</translation>
    </message>
    <message>
        <source>Steps: {}</source>
        <translation>Шагов: {}</translation>
    </message>
    <message>
        <source>Clusters: {}</source>
        <translation>Кластеров: {}</translation>
    </message>
    <message>
        <source>No queen attacks another</source>
        <translation>Ферзи не бьют друг друга</translation>
    </message>
    <message>
        <source>Moves in the way: {}</source>
        <translation>Ходов в пути: {}</translation>
    </message>
    <message>
        <source>There is no way through</source>
        <translation>Пути нет</translation>
    </message>
</context>
<context>
    <name>SettingDialog</name>
    <message>
        <source>Rule, size and edges</source>
        <translation>Правило, размер и края</translation>
    </message>
    <message>
        <source>Unbounded: it goes on for ever</source>
        <translation>Бесконечное: у него нет краёв</translation>
    </message>
    <message>
        <source>Bounded: nothing lives beyond the edges</source>
        <translation>Ограниченное: за краями жизни нет</translation>
    </message>
    <message>
        <source>Torus: opposite edges are joined</source>
        <translation>Тор: противоположные края склеены</translation>
    </message>
    <message>
        <source>Klein bottle</source>
        <translation>Бутылка Клейна</translation>
    </message>
    <message>
        <source>Cross-surface</source>
        <translation>Проективная плоскость</translation>
    </message>
    <message>
        <source>Sphere</source>
        <translation>Сфера</translation>
    </message>
    <message>
        <source>Width</source>
        <translation>Ширина</translation>
    </message>
    <message>
        <source>Height</source>
        <translation>Высота</translation>
    </message>
    <message>
        <source>Rule</source>
        <translation>Правило</translation>
    </message>
    <message>
        <source>Universe</source>
        <translation>Поле</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>Размер</translation>
    </message>
    <message>
        <source>The cells stay about the middle. Those that do not fit are dropped.</source>
        <translation>Клетки останутся в середине. Те, что не поместятся, будут отброшены.</translation>
    </message>
</context>
<context>
    <name>SidePanel</name>
    <message>
        <source>Library</source>
        <translation>Фигуры</translation>
    </message>
    <message>
        <source>Objects</source>
        <translation>Объекты</translation>
    </message>
    <message>
        <source>Plots</source>
        <translation>Графики</translation>
    </message>
    <message>
        <source>Census</source>
        <translation>Перепись</translation>
    </message>
</context>
<context>
    <name>Status</name>
    <message>
        <source>Stop when the field dies or stops changing</source>
        <translation>Остановиться, когда поле вымрет или перестанет меняться</translation>
    </message>
    <message>
        <source>Copy the text that opens this soup again</source>
        <translation>Скопировать текст, который снова откроет этот суп</translation>
    </message>
    <message>
        <source>Zoom {}:{}</source>
        <translation>Масштаб {}:{}</translation>
    </message>
    <message>
        <source>Selection {} × {}</source>
        <translation>Выделено {} × {}</translation>
    </message>
    <message>
        <source>Click to stamp. X and Y flip, &lt; and &gt; rotate, Esc cancels</source>
        <translation>Щелчок ставит, X и Y отражают, &lt; и &gt; поворачивают, Esc отменяет</translation>
    </message>
    <message>
        <source>Writing a file…</source>
        <translation>Запись файла…</translation>
    </message>
    <message>
        <source>Opening…</source>
        <translation>Открытие…</translation>
    </message>
    <message>
        <source>Esc stops</source>
        <translation>Esc — отмена</translation>
    </message>
    <message>
        <source>Seed {}</source>
        <translation>Зерно {}</translation>
    </message>
    <message>
        <source>Copied. Paste it here, or after “lifelab run”, to open this soup again:</source>
        <translation>Скопировано. Вставьте это сюда или после «lifelab run», чтобы снова открыть этот суп:</translation>
    </message>
</context>
<context>
    <name>SweepWindow</name>
    <message>
        <source>Lifespan against density</source>
        <translation>Время жизни и плотность</translation>
    </message>
    <message>
        <source>From, to and step, such as 0.1:0.9:0.1, or a list</source>
        <translation>От, до и шаг, например 0.1:0.9:0.1, или список</translation>
    </message>
    <message>
        <source>Densities</source>
        <translation>Плотности</translation>
    </message>
    <message>
        <source>Generations to the stable phase</source>
        <translation>Поколений до стабильной фазы</translation>
    </message>
    <message>
        <source>Density, %</source>
        <translation>Плотность, %</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>Среднее</translation>
    </message>
    <message>
        <source>Median</source>
        <translation>Медиана</translation>
    </message>
    <message>
        <source>Ash, %</source>
        <translation>Пепел, %</translation>
    </message>
    <message>
        <source>Died, %</source>
        <translation>Вымерло, %</translation>
    </message>
    <message>
        <source>Unresolved</source>
        <translation>Не устоялось</translation>
    </message>
    <message>
        <source>At each density, random boards run under the game&apos;s rule until they begin to repeat.</source>
        <translation>При каждой плотности случайные поля живут по правилу игры, пока не начнут повторяться.</translation>
    </message>
</context>
<context>
    <name>SymmetryWindow</name>
    <message>
        <source>Symmetry against generation</source>
        <translation>Симметрия по поколениям</translation>
    </message>
    <message>
        <source>This field</source>
        <translation>Это поле</translation>
    </message>
    <message>
        <source>Random boards</source>
        <translation>Случайные поля</translation>
    </message>
    <message>
        <source>Density, %</source>
        <translation>Плотность, %</translation>
    </message>
    <message>
        <source>Objects</source>
        <translation>Объекты</translation>
    </message>
    <message>
        <source>Symmetry, %</source>
        <translation>Симметрия, %</translation>
    </message>
    <message>
        <source>Follow</source>
        <translation>Изучать</translation>
    </message>
    <message>
        <source>Generations</source>
        <translation>Поколений</translation>
    </message>
    <message>
        <source>Count the objects in every generation, and measure how symmetric the whole field is.</source>
        <translation>Подсчёт объектов в каждом поколении и измерение симметрии всего поля.</translation>
    </message>
    <message>
        <source>All</source>
        <translation>Все</translation>
    </message>
    <message>
        <source>Symmetric</source>
        <translation>Симметричные</translation>
    </message>
    <message>
        <source>Groups still changing</source>
        <translation>Меняющиеся группы</translation>
    </message>
</context>
<context>
    <name>TitleScreen</name>
    <message>
        <source>Start</source>
        <translation>Начать</translation>
    </message>
    <message>
        <source>Conway&apos;s Game of Life, to play and to study</source>
        <translation>Игра «Жизнь» Конвея: играйте и исследуйте</translation>
    </message>
    <message>
        <source>Click to add a topic</source>
        <translation>Щёлкните, чтобы указать тему</translation>
    </message>
    <message>
        <source>Click to add the author</source>
        <translation>Щёлкните, чтобы указать автора</translation>
    </message>
</context>
<context>
    <name>Wording</name>
    <message>
        <source>Stopped: everything died at generation {since}.</source>
        <translation>Остановлено: всё вымерло в поколении {since}.</translation>
    </message>
    <message>
        <source>Stopped: nothing has changed since generation {since}.</source>
        <translation>Остановлено: ничего не меняется с поколения {since}.</translation>
    </message>
    <message>
        <source>Stopped: the field has been cycling since generation {since}, with period {period}.</source>
        <translation>Остановлено: поле повторяется с поколения {since} с периодом {period}.</translation>
    </message>
    <message>
        <source>Stopped: the field has been cycling since generation {since}, with period {period}, as ships fly off.</source>
        <translation>Остановлено: поле повторяется с поколения {since} с периодом {period}, а корабли улетают.</translation>
    </message>
    <message>
        <source>It has been repeating since generation {since}, with period {period}, and will do so for ever.</source>
        <translation>Поле повторяется с поколения {since} с периодом {period}, и так будет всегда.</translation>
    </message>
    <message>
        <source>{} gen/s</source>
        <translation>{} пок./с</translation>
    </message>
    <message>
        <source>Jumps of {}</source>
        <translation>Прыжок {}</translation>
    </message>
    <message>
        <source>Unbounded</source>
        <translation>Бесконечное поле</translation>
    </message>
    <message>
        <source>Torus {} × {}</source>
        <translation>Тор {} × {}</translation>
    </message>
    <message>
        <source>Bounded {} × {}</source>
        <translation>Ограниченное поле {} × {}</translation>
    </message>
    <message>
        <source>Shifted torus {} × {}</source>
        <translation>Тор со сдвигом {} × {}</translation>
    </message>
    <message>
        <source>Klein bottle {} × {}</source>
        <translation>Бутылка Клейна {} × {}</translation>
    </message>
    <message>
        <source>Cross-surface {} × {}</source>
        <translation>Проективная плоскость {} × {}</translation>
    </message>
    <message>
        <source>Sphere {} × {}</source>
        <translation>Сфера {} × {}</translation>
    </message>
    <message>
        <source>Tube {} × {}</source>
        <translation>Цилиндр {} × {}</translation>
    </message>
    <message>
        <source>Strip {} × {}</source>
        <translation>Полоса {} × {}</translation>
    </message>
    <message>
        <source>{}, period {}</source>
        <translation>{}, период {}</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>Остановить</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>Начать</translation>
    </message>
    <message>
        <source>Or: add the cells</source>
        <translation>ИЛИ: добавить клетки</translation>
    </message>
    <message>
        <source>Copy: replace the whole box</source>
        <translation>Замена: весь прямоугольник</translation>
    </message>
    <message>
        <source>Xor: flip the cells</source>
        <translation>Исключающее ИЛИ: переключить клетки</translation>
    </message>
    <message>
        <source>And: keep what both have</source>
        <translation>И: оставить общие клетки</translation>
    </message>
    <message>
        <source>Left and right</source>
        <translation>Лево и право</translation>
    </message>
    <message>
        <source>Top and bottom</source>
        <translation>Верх и низ</translation>
    </message>
    <message>
        <source>Half turn</source>
        <translation>Пол-оборота</translation>
    </message>
    <message>
        <source>There is not enough memory for that.</source>
        <translation>Для этого не хватает памяти.</translation>
    </message>
    <message>
        <source>Error: {}</source>
        <translation>Ошибка: {}</translation>
    </message>
</context>
</TS>
